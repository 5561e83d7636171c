CREATE TABLE [stg].[Sale] (
    [DeedNumber] varchar(14) NULL,
    [SaleDate] date NULL,
    [Price] decimal(19, 2) NULL,
    [TransferTax] money NULL
);
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'Rows for the next load of Sale.',
    @level0type = N'SCHEMA', @level0name = N'stg', @level1type = N'TABLE', @level1name = N'Sale';
GO
