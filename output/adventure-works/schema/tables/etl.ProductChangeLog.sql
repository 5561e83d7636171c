CREATE TABLE [etl].[ProductChangeLog] (
    [ProductID] int NOT NULL,
    [_ChangedAt] datetime2(7) NOT NULL,
    [Name] nvarchar(50) NULL,
    [ListPrice] money NULL,
    CONSTRAINT [PK_ProductChangeLog] PRIMARY KEY CLUSTERED ([ProductID], [_ChangedAt])
);
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'Every change of Product that was received. A member''s rows are rebuilt from it.',
    @level0type = N'SCHEMA', @level0name = N'etl', @level1type = N'TABLE', @level1name = N'ProductChangeLog';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'When the change took effect.',
    @level0type = N'SCHEMA', @level0name = N'etl', @level1type = N'TABLE', @level1name = N'ProductChangeLog', @level2type = N'COLUMN', @level2name = N'_ChangedAt';
GO
