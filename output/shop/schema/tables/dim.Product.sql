CREATE TABLE [dim].[Product] (
    [ProductKey] int IDENTITY(1, 1) NOT NULL,
    [Sku] nvarchar(20) NULL,
    [Name] nvarchar(100) NULL,
    [IsInferred] bit NOT NULL,
    [AuditKey] int NOT NULL,
    CONSTRAINT [PK_Product] PRIMARY KEY CLUSTERED ([ProductKey])
);
GO

CREATE UNIQUE NONCLUSTERED INDEX [UX_Product_NaturalKey]
    ON [dim].[Product] ([Sku])
    INCLUDE ([IsInferred])
    WHERE [Sku] IS NOT NULL;
GO

CREATE NONCLUSTERED INDEX [IX_Product_OnlyInferred]
    ON [dim].[Product] ([ProductKey])
    WHERE [IsInferred] = 1;
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'What we sell.',
    @level0type = N'SCHEMA', @level0name = N'dim', @level1type = N'TABLE', @level1name = N'Product';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The surrogate key.',
    @level0type = N'SCHEMA', @level0name = N'dim', @level1type = N'TABLE', @level1name = N'Product', @level2type = N'COLUMN', @level2name = N'ProductKey';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'1 while the member is a placeholder that only a fact has named.',
    @level0type = N'SCHEMA', @level0name = N'dim', @level1type = N'TABLE', @level1name = N'Product', @level2type = N'COLUMN', @level2name = N'IsInferred';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The load that last wrote the row''s values.',
    @level0type = N'SCHEMA', @level0name = N'dim', @level1type = N'TABLE', @level1name = N'Product', @level2type = N'COLUMN', @level2name = N'AuditKey';
GO
