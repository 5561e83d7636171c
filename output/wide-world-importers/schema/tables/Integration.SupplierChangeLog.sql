CREATE TABLE [Integration].[SupplierChangeLog] (
    [SupplierID] int NOT NULL,
    [_ChangedAt] datetime2(7) NOT NULL,
    [Name] nvarchar(100) NULL,
    [Category] nvarchar(50) NULL,
    [PrimaryContact] nvarchar(50) NULL,
    [SupplierReference] nvarchar(20) NULL,
    [PaymentDays] int NULL,
    [PostalCode] nvarchar(10) NULL,
    CONSTRAINT [PK_SupplierChangeLog] PRIMARY KEY CLUSTERED ([SupplierID], [_ChangedAt])
);
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'Every change of Supplier that was received. A member''s rows are rebuilt from it.',
    @level0type = N'SCHEMA', @level0name = N'Integration', @level1type = N'TABLE', @level1name = N'SupplierChangeLog';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'When the change took effect.',
    @level0type = N'SCHEMA', @level0name = N'Integration', @level1type = N'TABLE', @level1name = N'SupplierChangeLog', @level2type = N'COLUMN', @level2name = N'_ChangedAt';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'What the supplier calls our account.',
    @level0type = N'SCHEMA', @level0name = N'Integration', @level1type = N'TABLE', @level1name = N'SupplierChangeLog', @level2type = N'COLUMN', @level2name = N'SupplierReference';
GO
