CREATE TABLE [stg].[SaleBuyers] (
    [DeedNumber] varchar(14) NULL,
    [Member] int NULL,
    [Sequence] int NULL
);
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'Rows for the next load of Sale.',
    @level0type = N'SCHEMA', @level0name = N'stg', @level1type = N'TABLE', @level1name = N'SaleBuyers';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The lowest marks the primary member.',
    @level0type = N'SCHEMA', @level0name = N'stg', @level1type = N'TABLE', @level1name = N'SaleBuyers', @level2type = N'COLUMN', @level2name = N'Sequence';
GO
