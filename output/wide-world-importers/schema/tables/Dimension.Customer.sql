CREATE TABLE [Dimension].[Customer] (
    [CustomerKey] int IDENTITY(1, 1) NOT NULL,
    [CustomerID] int NULL,
    [Name] nvarchar(100) NOT NULL,
    [BillToName] nvarchar(100) NULL,
    [Category] nvarchar(50) NULL,
    [BuyingGroup] nvarchar(50) NULL,
    [PrimaryContact] nvarchar(50) NULL,
    [PostalCode] nvarchar(10) NULL,
    [ValidFrom] datetime2(7) NOT NULL,
    [ValidTo] datetime2(7) NOT NULL,
    [IsCurrent] bit NOT NULL,
    [IsInferred] bit NOT NULL,
    [AuditKey] int NOT NULL,
    CONSTRAINT [PK_Customer] PRIMARY KEY CLUSTERED ([CustomerKey])
);
GO

CREATE UNIQUE NONCLUSTERED INDEX [UX_Customer_Version]
    ON [Dimension].[Customer] ([CustomerID], [ValidFrom])
    INCLUDE ([ValidTo], [IsInferred])
    WHERE [CustomerID] IS NOT NULL;
GO

CREATE UNIQUE NONCLUSTERED INDEX [UX_Customer_Current]
    ON [Dimension].[Customer] ([CustomerID], [IsCurrent])
    INCLUDE ([IsInferred])
    WHERE [IsCurrent] = 1 AND [CustomerID] IS NOT NULL;
GO

CREATE NONCLUSTERED INDEX [IX_Customer_OnlyInferred]
    ON [Dimension].[Customer] ([CustomerKey])
    WHERE [IsInferred] = 1;
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'Shops and chains that buy from us.',
    @level0type = N'SCHEMA', @level0name = N'Dimension', @level1type = N'TABLE', @level1name = N'Customer';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The surrogate key.',
    @level0type = N'SCHEMA', @level0name = N'Dimension', @level1type = N'TABLE', @level1name = N'Customer', @level2type = N'COLUMN', @level2name = N'CustomerKey';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'Who pays this customer''s invoices, often a head office.',
    @level0type = N'SCHEMA', @level0name = N'Dimension', @level1type = N'TABLE', @level1name = N'Customer', @level2type = N'COLUMN', @level2name = N'BillToName';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'When this version came into force, inclusive. The first starts at 0001-01-01.',
    @level0type = N'SCHEMA', @level0name = N'Dimension', @level1type = N'TABLE', @level1name = N'Customer', @level2type = N'COLUMN', @level2name = N'ValidFrom';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'When this version ended, exclusive. The last ends at 9999-12-31.',
    @level0type = N'SCHEMA', @level0name = N'Dimension', @level1type = N'TABLE', @level1name = N'Customer', @level2type = N'COLUMN', @level2name = N'ValidTo';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'1 on the last version.',
    @level0type = N'SCHEMA', @level0name = N'Dimension', @level1type = N'TABLE', @level1name = N'Customer', @level2type = N'COLUMN', @level2name = N'IsCurrent';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'1 while the member is a placeholder that only a fact has named.',
    @level0type = N'SCHEMA', @level0name = N'Dimension', @level1type = N'TABLE', @level1name = N'Customer', @level2type = N'COLUMN', @level2name = N'IsInferred';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The load that last wrote the row''s values.',
    @level0type = N'SCHEMA', @level0name = N'Dimension', @level1type = N'TABLE', @level1name = N'Customer', @level2type = N'COLUMN', @level2name = N'AuditKey';
GO
