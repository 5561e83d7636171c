CREATE TABLE [fact].[Purchase] (
    [PurchaseKey] bigint IDENTITY(1, 1) NOT NULL,
    [OrderDateKey] int NOT NULL,
    [DueDateKey] int NOT NULL,
    [ProductKey] int NOT NULL,
    [VendorKey] int NOT NULL,
    [PurchaseOrderID] int NOT NULL,
    [PurchaseOrderDetailID] int NOT NULL,
    [OrderDate] date NOT NULL,
    [OrderQty] smallint NULL,
    [UnitPrice] money NULL,
    [LineTotal] money NULL,
    [RejectedQty] decimal(8, 2) NULL,
    [AuditKey] int NOT NULL,
    CONSTRAINT [PK_Purchase] PRIMARY KEY NONCLUSTERED ([PurchaseKey]) WITH (DATA_COMPRESSION = PAGE),
    CONSTRAINT [FK_Purchase_OrderDateKey] FOREIGN KEY ([OrderDateKey]) REFERENCES [dim].[Date] ([DateKey]),
    CONSTRAINT [FK_Purchase_DueDateKey] FOREIGN KEY ([DueDateKey]) REFERENCES [dim].[Date] ([DateKey]),
    CONSTRAINT [FK_Purchase_ProductKey] FOREIGN KEY ([ProductKey]) REFERENCES [dim].[Product] ([ProductKey]),
    CONSTRAINT [FK_Purchase_VendorKey] FOREIGN KEY ([VendorKey]) REFERENCES [dim].[Vendor] ([VendorKey])
);
GO

CREATE CLUSTERED COLUMNSTORE INDEX [CCI_Purchase]
    ON [fact].[Purchase];
GO

CREATE UNIQUE NONCLUSTERED INDEX [UX_Purchase_Grain]
    ON [fact].[Purchase] ([PurchaseOrderID], [PurchaseOrderDetailID])
    INCLUDE ([PurchaseKey], [OrderDate])
    WITH (DATA_COMPRESSION = PAGE);
GO

CREATE NONCLUSTERED INDEX [IX_Purchase_ProductKey]
    ON [fact].[Purchase] ([ProductKey], [OrderDate])
    WITH (DATA_COMPRESSION = PAGE);
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'One row for each line of a purchase order.',
    @level0type = N'SCHEMA', @level0name = N'fact', @level1type = N'TABLE', @level1name = N'Purchase';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The surrogate key.',
    @level0type = N'SCHEMA', @level0name = N'fact', @level1type = N'TABLE', @level1name = N'Purchase', @level2type = N'COLUMN', @level2name = N'PurchaseKey';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The load that last wrote the row, and what it found.',
    @level0type = N'SCHEMA', @level0name = N'fact', @level1type = N'TABLE', @level1name = N'Purchase', @level2type = N'COLUMN', @level2name = N'AuditKey';
GO
