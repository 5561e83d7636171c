CREATE TABLE [dim].[Vendor] (
    [VendorKey] int IDENTITY(1, 1) NOT NULL,
    [VendorID] int NULL,
    [AccountNumber] nvarchar(15) NULL,
    [Name] nvarchar(50) NOT NULL,
    [CreditRating] tinyint NULL,
    [IsPreferred] bit NULL,
    [IsInferred] bit NOT NULL,
    [AuditKey] int NOT NULL,
    CONSTRAINT [PK_Vendor] PRIMARY KEY CLUSTERED ([VendorKey])
);
GO

CREATE UNIQUE NONCLUSTERED INDEX [UX_Vendor_NaturalKey]
    ON [dim].[Vendor] ([VendorID])
    INCLUDE ([IsInferred])
    WHERE [VendorID] IS NOT NULL;
GO

CREATE NONCLUSTERED INDEX [IX_Vendor_OnlyInferred]
    ON [dim].[Vendor] ([VendorKey])
    WHERE [IsInferred] = 1;
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'Companies that we buy from.',
    @level0type = N'SCHEMA', @level0name = N'dim', @level1type = N'TABLE', @level1name = N'Vendor';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The surrogate key.',
    @level0type = N'SCHEMA', @level0name = N'dim', @level1type = N'TABLE', @level1name = N'Vendor', @level2type = N'COLUMN', @level2name = N'VendorKey';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'From 1, the best, to 5.',
    @level0type = N'SCHEMA', @level0name = N'dim', @level1type = N'TABLE', @level1name = N'Vendor', @level2type = N'COLUMN', @level2name = N'CreditRating';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'1 while the member is a placeholder that only a fact has named.',
    @level0type = N'SCHEMA', @level0name = N'dim', @level1type = N'TABLE', @level1name = N'Vendor', @level2type = N'COLUMN', @level2name = N'IsInferred';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The load that last wrote the row''s values.',
    @level0type = N'SCHEMA', @level0name = N'dim', @level1type = N'TABLE', @level1name = N'Vendor', @level2type = N'COLUMN', @level2name = N'AuditKey';
GO
