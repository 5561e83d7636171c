CREATE TABLE [Integration].[CustomerChangeLog] (
    [CustomerID] int NOT NULL,
    [_ChangedAt] datetime2(7) NOT NULL,
    [Name] nvarchar(100) NULL,
    [BillToName] nvarchar(100) NULL,
    [Category] nvarchar(50) NULL,
    [BuyingGroup] nvarchar(50) NULL,
    [PrimaryContact] nvarchar(50) NULL,
    [PostalCode] nvarchar(10) NULL,
    CONSTRAINT [PK_CustomerChangeLog] PRIMARY KEY CLUSTERED ([CustomerID], [_ChangedAt])
);
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'Every change of Customer that was received. A member''s rows are rebuilt from it.',
    @level0type = N'SCHEMA', @level0name = N'Integration', @level1type = N'TABLE', @level1name = N'CustomerChangeLog';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'When the change took effect.',
    @level0type = N'SCHEMA', @level0name = N'Integration', @level1type = N'TABLE', @level1name = N'CustomerChangeLog', @level2type = N'COLUMN', @level2name = N'_ChangedAt';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'Who pays this customer''s invoices, often a head office.',
    @level0type = N'SCHEMA', @level0name = N'Integration', @level1type = N'TABLE', @level1name = N'CustomerChangeLog', @level2type = N'COLUMN', @level2name = N'BillToName';
GO
