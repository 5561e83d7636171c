CREATE TABLE [Fact].[Purchase] (
    [PurchaseKey] bigint IDENTITY(1, 1) NOT NULL,
    [OrderDateKey] int NOT NULL,
    [SupplierKey] int NOT NULL,
    [StockItemKey] int NOT NULL,
    [PurchaseOrderLineID] int NOT NULL,
    [PurchaseOrderID] int NULL,
    [Package] nvarchar(50) NULL,
    [IsFinalized] bit NULL,
    [OrderDate] date NOT NULL,
    [OrderedOuters] int NULL,
    [OrderedQuantity] int NULL,
    [ReceivedOuters] int NULL,
    [LastEditedWhen] datetime2(7) NOT NULL,
    [AuditKey] int NOT NULL,
    CONSTRAINT [PK_Purchase] PRIMARY KEY NONCLUSTERED ([PurchaseKey]) WITH (DATA_COMPRESSION = PAGE) ON [PRIMARY],
    CONSTRAINT [FK_Purchase_OrderDateKey] FOREIGN KEY ([OrderDateKey]) REFERENCES [Dimension].[Date] ([DateKey]),
    CONSTRAINT [FK_Purchase_SupplierKey] FOREIGN KEY ([SupplierKey]) REFERENCES [Dimension].[Supplier] ([SupplierKey]),
    CONSTRAINT [FK_Purchase_StockItemKey] FOREIGN KEY ([StockItemKey]) REFERENCES [Dimension].[StockItem] ([StockItemKey])
) ON [PS_Purchase] ([OrderDateKey]);
GO

CREATE UNIQUE CLUSTERED INDEX [UX_Purchase_Partition]
    ON [Fact].[Purchase] ([OrderDateKey], [PurchaseKey])
    ON [PS_Purchase] ([OrderDateKey]);
GO

CREATE UNIQUE NONCLUSTERED INDEX [UX_Purchase_Grain]
    ON [Fact].[Purchase] ([PurchaseOrderLineID])
    WITH (DATA_COMPRESSION = PAGE)
    ON [PRIMARY];
GO

CREATE NONCLUSTERED INDEX [IX_Purchase_SupplierKey]
    ON [Fact].[Purchase] ([SupplierKey], [OrderDate])
    WITH (DATA_COMPRESSION = PAGE)
    ON [PRIMARY];
GO

CREATE NONCLUSTERED INDEX [IX_Purchase_StockItemKey]
    ON [Fact].[Purchase] ([StockItemKey], [OrderDate])
    WITH (DATA_COMPRESSION = PAGE)
    ON [PRIMARY];
GO

CREATE NONCLUSTERED INDEX [IX_Purchase_Order]
    ON [Fact].[Purchase] ([PurchaseOrderID])
    WITH (DATA_COMPRESSION = PAGE)
    ON [PRIMARY];
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'One row for each line of a purchase order, corrected as the goods come in.',
    @level0type = N'SCHEMA', @level0name = N'Fact', @level1type = N'TABLE', @level1name = N'Purchase';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The surrogate key.',
    @level0type = N'SCHEMA', @level0name = N'Fact', @level1type = N'TABLE', @level1name = N'Purchase', @level2type = N'COLUMN', @level2name = N'PurchaseKey';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'1 once nothing more is expected.',
    @level0type = N'SCHEMA', @level0name = N'Fact', @level1type = N'TABLE', @level1name = N'Purchase', @level2type = N'COLUMN', @level2name = N'IsFinalized';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'In buying packages.',
    @level0type = N'SCHEMA', @level0name = N'Fact', @level1type = N'TABLE', @level1name = N'Purchase', @level2type = N'COLUMN', @level2name = N'OrderedOuters';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'In selling packages.',
    @level0type = N'SCHEMA', @level0name = N'Fact', @level1type = N'TABLE', @level1name = N'Purchase', @level2type = N'COLUMN', @level2name = N'OrderedQuantity';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'When the source changed the row.',
    @level0type = N'SCHEMA', @level0name = N'Fact', @level1type = N'TABLE', @level1name = N'Purchase', @level2type = N'COLUMN', @level2name = N'LastEditedWhen';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The load that last wrote the row, and what it found.',
    @level0type = N'SCHEMA', @level0name = N'Fact', @level1type = N'TABLE', @level1name = N'Purchase', @level2type = N'COLUMN', @level2name = N'AuditKey';
GO
