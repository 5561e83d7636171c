CREATE TABLE [Dimension].[TransactionType] (
    [TransactionTypeKey] tinyint IDENTITY(2, 1) NOT NULL,
    [TransactionTypeID] int NULL,
    [Name] nvarchar(50) NOT NULL,
    [IsInferred] bit NOT NULL,
    [AuditKey] int NOT NULL,
    CONSTRAINT [PK_TransactionType] PRIMARY KEY CLUSTERED ([TransactionTypeKey])
);
GO

CREATE UNIQUE NONCLUSTERED INDEX [UX_TransactionType_NaturalKey]
    ON [Dimension].[TransactionType] ([TransactionTypeID])
    INCLUDE ([IsInferred])
    WHERE [TransactionTypeID] IS NOT NULL;
GO

CREATE NONCLUSTERED INDEX [IX_TransactionType_OnlyInferred]
    ON [Dimension].[TransactionType] ([TransactionTypeKey])
    WHERE [IsInferred] = 1;
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'Why stock moved: an issue, a receipt, a correction after a count. There are few, so the key is one byte, and no row is negative.',
    @level0type = N'SCHEMA', @level0name = N'Dimension', @level1type = N'TABLE', @level1name = N'TransactionType';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The surrogate key.',
    @level0type = N'SCHEMA', @level0name = N'Dimension', @level1type = N'TABLE', @level1name = N'TransactionType', @level2type = N'COLUMN', @level2name = N'TransactionTypeKey';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'1 while the member is a placeholder that only a fact has named.',
    @level0type = N'SCHEMA', @level0name = N'Dimension', @level1type = N'TABLE', @level1name = N'TransactionType', @level2type = N'COLUMN', @level2name = N'IsInferred';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The load that last wrote the row''s values.',
    @level0type = N'SCHEMA', @level0name = N'Dimension', @level1type = N'TABLE', @level1name = N'TransactionType', @level2type = N'COLUMN', @level2name = N'AuditKey';
GO
