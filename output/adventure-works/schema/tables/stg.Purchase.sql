CREATE TABLE [stg].[Purchase] (
    [PurchaseOrderID] int NULL,
    [PurchaseOrderDetailID] int NULL,
    [OrderDate] date NULL,
    [DueDate] date NULL,
    [Product] int NULL,
    [Vendor] int NULL,
    [OrderQty] smallint NULL,
    [UnitPrice] money NULL,
    [LineTotal] money NULL,
    [RejectedQty] decimal(8, 2) NULL
);
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'Rows for the next load of Purchase.',
    @level0type = N'SCHEMA', @level0name = N'stg', @level1type = N'TABLE', @level1name = N'Purchase';
GO
