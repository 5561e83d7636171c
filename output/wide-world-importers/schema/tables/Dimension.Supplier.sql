CREATE TABLE [Dimension].[Supplier] (
    [SupplierKey] int IDENTITY(1, 1) NOT NULL,
    [SupplierID] int NULL,
    [Name] nvarchar(100) NOT NULL,
    [Category] nvarchar(50) NULL,
    [PrimaryContact] nvarchar(50) NULL,
    [SupplierReference] nvarchar(20) NULL,
    [PaymentDays] int NULL,
    [PostalCode] nvarchar(10) NULL,
    [ValidFrom] datetime2(7) NOT NULL,
    [ValidTo] datetime2(7) NOT NULL,
    [IsCurrent] bit NOT NULL,
    [IsInferred] bit NOT NULL,
    [AuditKey] int NOT NULL,
    CONSTRAINT [PK_Supplier] PRIMARY KEY CLUSTERED ([SupplierKey])
);
GO

CREATE UNIQUE NONCLUSTERED INDEX [UX_Supplier_Version]
    ON [Dimension].[Supplier] ([SupplierID], [ValidFrom])
    INCLUDE ([ValidTo], [IsInferred])
    WHERE [SupplierID] IS NOT NULL;
GO

CREATE UNIQUE NONCLUSTERED INDEX [UX_Supplier_Current]
    ON [Dimension].[Supplier] ([SupplierID], [IsCurrent])
    INCLUDE ([IsInferred])
    WHERE [IsCurrent] = 1 AND [SupplierID] IS NOT NULL;
GO

CREATE NONCLUSTERED INDEX [IX_Supplier_OnlyInferred]
    ON [Dimension].[Supplier] ([SupplierKey])
    WHERE [IsInferred] = 1;
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'Companies that we buy from.',
    @level0type = N'SCHEMA', @level0name = N'Dimension', @level1type = N'TABLE', @level1name = N'Supplier';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The surrogate key.',
    @level0type = N'SCHEMA', @level0name = N'Dimension', @level1type = N'TABLE', @level1name = N'Supplier', @level2type = N'COLUMN', @level2name = N'SupplierKey';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'What the supplier calls our account.',
    @level0type = N'SCHEMA', @level0name = N'Dimension', @level1type = N'TABLE', @level1name = N'Supplier', @level2type = N'COLUMN', @level2name = N'SupplierReference';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'When this version came into force, inclusive. The first starts at 0001-01-01.',
    @level0type = N'SCHEMA', @level0name = N'Dimension', @level1type = N'TABLE', @level1name = N'Supplier', @level2type = N'COLUMN', @level2name = N'ValidFrom';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'When this version ended, exclusive. The last ends at 9999-12-31.',
    @level0type = N'SCHEMA', @level0name = N'Dimension', @level1type = N'TABLE', @level1name = N'Supplier', @level2type = N'COLUMN', @level2name = N'ValidTo';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'1 on the last version.',
    @level0type = N'SCHEMA', @level0name = N'Dimension', @level1type = N'TABLE', @level1name = N'Supplier', @level2type = N'COLUMN', @level2name = N'IsCurrent';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'1 while the member is a placeholder that only a fact has named.',
    @level0type = N'SCHEMA', @level0name = N'Dimension', @level1type = N'TABLE', @level1name = N'Supplier', @level2type = N'COLUMN', @level2name = N'IsInferred';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The load that last wrote the row''s values.',
    @level0type = N'SCHEMA', @level0name = N'Dimension', @level1type = N'TABLE', @level1name = N'Supplier', @level2type = N'COLUMN', @level2name = N'AuditKey';
GO
