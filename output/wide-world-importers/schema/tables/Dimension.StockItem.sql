CREATE TABLE [Dimension].[StockItem] (
    [StockItemKey] int IDENTITY(1, 1) NOT NULL,
    [StockItemID] int NULL,
    [Name] nvarchar(100) NOT NULL,
    [Color] nvarchar(20) NULL,
    [SellingPackage] nvarchar(50) NULL,
    [BuyingPackage] nvarchar(50) NULL,
    [Brand] nvarchar(50) NULL,
    [Size] nvarchar(20) NULL,
    [LeadTimeDays] int NULL,
    [QuantityPerOuter] int NULL,
    [IsChillerStock] bit NULL,
    [Barcode] nvarchar(50) NULL,
    [TaxRate] decimal(18, 3) NULL,
    [UnitPrice] decimal(18, 2) NULL,
    [RecommendedRetailPrice] decimal(18, 2) NULL,
    [TypicalWeightPerUnit] decimal(18, 3) NULL,
    [ValidFrom] datetime2(7) NOT NULL,
    [ValidTo] datetime2(7) NOT NULL,
    [IsCurrent] bit NOT NULL,
    [IsInferred] bit NOT NULL,
    [AuditKey] int NOT NULL,
    CONSTRAINT [PK_StockItem] PRIMARY KEY CLUSTERED ([StockItemKey])
);
GO

CREATE UNIQUE NONCLUSTERED INDEX [UX_StockItem_Version]
    ON [Dimension].[StockItem] ([StockItemID], [ValidFrom])
    INCLUDE ([ValidTo], [IsInferred])
    WHERE [StockItemID] IS NOT NULL;
GO

CREATE UNIQUE NONCLUSTERED INDEX [UX_StockItem_Current]
    ON [Dimension].[StockItem] ([StockItemID], [IsCurrent])
    INCLUDE ([IsInferred])
    WHERE [IsCurrent] = 1 AND [StockItemID] IS NOT NULL;
GO

CREATE NONCLUSTERED INDEX [IX_StockItem_OnlyInferred]
    ON [Dimension].[StockItem] ([StockItemKey])
    WHERE [IsInferred] = 1;
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The goods that we buy by the case and sell by the piece or the pack.',
    @level0type = N'SCHEMA', @level0name = N'Dimension', @level1type = N'TABLE', @level1name = N'StockItem';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The surrogate key.',
    @level0type = N'SCHEMA', @level0name = N'Dimension', @level1type = N'TABLE', @level1name = N'StockItem', @level2type = N'COLUMN', @level2name = N'StockItemKey';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'How many selling packages come in one buying package.',
    @level0type = N'SCHEMA', @level0name = N'Dimension', @level1type = N'TABLE', @level1name = N'StockItem', @level2type = N'COLUMN', @level2name = N'QuantityPerOuter';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'In percent.',
    @level0type = N'SCHEMA', @level0name = N'Dimension', @level1type = N'TABLE', @level1name = N'StockItem', @level2type = N'COLUMN', @level2name = N'TaxRate';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'In kilograms.',
    @level0type = N'SCHEMA', @level0name = N'Dimension', @level1type = N'TABLE', @level1name = N'StockItem', @level2type = N'COLUMN', @level2name = N'TypicalWeightPerUnit';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'When this version came into force, inclusive. The first starts at 0001-01-01.',
    @level0type = N'SCHEMA', @level0name = N'Dimension', @level1type = N'TABLE', @level1name = N'StockItem', @level2type = N'COLUMN', @level2name = N'ValidFrom';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'When this version ended, exclusive. The last ends at 9999-12-31.',
    @level0type = N'SCHEMA', @level0name = N'Dimension', @level1type = N'TABLE', @level1name = N'StockItem', @level2type = N'COLUMN', @level2name = N'ValidTo';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'1 on the last version.',
    @level0type = N'SCHEMA', @level0name = N'Dimension', @level1type = N'TABLE', @level1name = N'StockItem', @level2type = N'COLUMN', @level2name = N'IsCurrent';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'1 while the member is a placeholder that only a fact has named.',
    @level0type = N'SCHEMA', @level0name = N'Dimension', @level1type = N'TABLE', @level1name = N'StockItem', @level2type = N'COLUMN', @level2name = N'IsInferred';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The load that last wrote the row''s values.',
    @level0type = N'SCHEMA', @level0name = N'Dimension', @level1type = N'TABLE', @level1name = N'StockItem', @level2type = N'COLUMN', @level2name = N'AuditKey';
GO
