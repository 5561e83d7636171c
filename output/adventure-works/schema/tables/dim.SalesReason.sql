CREATE TABLE [dim].[SalesReason] (
    [SalesReasonKey] int IDENTITY(1, 1) NOT NULL,
    [SalesReasonID] int NULL,
    [Name] nvarchar(50) NOT NULL,
    [ReasonType] nvarchar(50) NULL,
    [IsInferred] bit NOT NULL,
    [AuditKey] int NOT NULL,
    CONSTRAINT [PK_SalesReason] PRIMARY KEY CLUSTERED ([SalesReasonKey])
);
GO

CREATE UNIQUE NONCLUSTERED INDEX [UX_SalesReason_NaturalKey]
    ON [dim].[SalesReason] ([SalesReasonID])
    INCLUDE ([IsInferred])
    WHERE [SalesReasonID] IS NOT NULL;
GO

CREATE NONCLUSTERED INDEX [IX_SalesReason_OnlyInferred]
    ON [dim].[SalesReason] ([SalesReasonKey])
    WHERE [IsInferred] = 1;
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'Why customers say that they bought.',
    @level0type = N'SCHEMA', @level0name = N'dim', @level1type = N'TABLE', @level1name = N'SalesReason';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The surrogate key.',
    @level0type = N'SCHEMA', @level0name = N'dim', @level1type = N'TABLE', @level1name = N'SalesReason', @level2type = N'COLUMN', @level2name = N'SalesReasonKey';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'1 while the member is a placeholder that only a fact has named.',
    @level0type = N'SCHEMA', @level0name = N'dim', @level1type = N'TABLE', @level1name = N'SalesReason', @level2type = N'COLUMN', @level2name = N'IsInferred';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The load that last wrote the row''s values.',
    @level0type = N'SCHEMA', @level0name = N'dim', @level1type = N'TABLE', @level1name = N'SalesReason', @level2type = N'COLUMN', @level2name = N'AuditKey';
GO
