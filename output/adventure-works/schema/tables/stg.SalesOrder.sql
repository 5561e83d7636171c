CREATE TABLE [stg].[SalesOrder] (
    [SalesOrderID] int NULL
);
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'Rows for the next load of SalesOrder.',
    @level0type = N'SCHEMA', @level0name = N'stg', @level1type = N'TABLE', @level1name = N'SalesOrder';
GO
