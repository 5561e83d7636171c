CREATE TABLE [Staging].[TransactionType] (
    [TransactionTypeID] int NULL,
    [Name] nvarchar(50) NULL
);
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'Rows for the next load of TransactionType.',
    @level0type = N'SCHEMA', @level0name = N'Staging', @level1type = N'TABLE', @level1name = N'TransactionType';
GO
