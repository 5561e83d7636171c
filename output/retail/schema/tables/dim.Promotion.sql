CREATE TABLE [dim].[Promotion] (
    [PromotionKey] int IDENTITY(1, 1) NOT NULL,
    [Code] varchar(10) NULL,
    [Title] nvarchar(60) NULL,
    [IsInferred] bit NOT NULL,
    [AuditKey] int NOT NULL,
    CONSTRAINT [PK_Promotion] PRIMARY KEY CLUSTERED ([PromotionKey])
);
GO

CREATE UNIQUE NONCLUSTERED INDEX [UX_Promotion_NaturalKey]
    ON [dim].[Promotion] ([Code])
    INCLUDE ([IsInferred])
    WHERE [Code] IS NOT NULL;
GO

CREATE NONCLUSTERED INDEX [IX_Promotion_OnlyInferred]
    ON [dim].[Promotion] ([PromotionKey])
    WHERE [IsInferred] = 1;
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'Offers that a till can apply.',
    @level0type = N'SCHEMA', @level0name = N'dim', @level1type = N'TABLE', @level1name = N'Promotion';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The surrogate key.',
    @level0type = N'SCHEMA', @level0name = N'dim', @level1type = N'TABLE', @level1name = N'Promotion', @level2type = N'COLUMN', @level2name = N'PromotionKey';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'1 while the member is a placeholder that only a fact has named.',
    @level0type = N'SCHEMA', @level0name = N'dim', @level1type = N'TABLE', @level1name = N'Promotion', @level2type = N'COLUMN', @level2name = N'IsInferred';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The load that last wrote the row''s values.',
    @level0type = N'SCHEMA', @level0name = N'dim', @level1type = N'TABLE', @level1name = N'Promotion', @level2type = N'COLUMN', @level2name = N'AuditKey';
GO
