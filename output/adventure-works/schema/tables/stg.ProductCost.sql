CREATE TABLE [stg].[ProductCost] (
    [StartDate] datetime NULL,
    [Product] int NULL,
    [StandardCost] money NULL
);
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'Rows for the next load of ProductCost.',
    @level0type = N'SCHEMA', @level0name = N'stg', @level1type = N'TABLE', @level1name = N'ProductCost';
GO
