CREATE TABLE [Fact].[Movement] (
    [MovementKey] bigint IDENTITY(1, 1) NOT NULL,
    [MovementDateKey] int NOT NULL,
    [StockItemKey] int NOT NULL,
    [CustomerKey] int NOT NULL,
    [SupplierKey] int NOT NULL,
    [TransactionTypeKey] tinyint NOT NULL,
    [StockItemTransactionID] int NOT NULL,
    [OccurredAt] datetime2(7) NOT NULL,
    [InvoiceID] int NULL,
    [InvoiceLineID] int NULL,
    [PurchaseOrderID] int NULL,
    [Quantity] int NOT NULL,
    [AuditKey] int NOT NULL,
    CONSTRAINT [PK_Movement] PRIMARY KEY NONCLUSTERED ([MovementKey]) WITH (DATA_COMPRESSION = PAGE)
);
GO

CREATE CLUSTERED COLUMNSTORE INDEX [CCI_Movement]
    ON [Fact].[Movement]
    WITH (DATA_COMPRESSION = COLUMNSTORE_ARCHIVE);
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'One row each time that stock comes in or goes out. The source never edits one, and each is sent once.',
    @level0type = N'SCHEMA', @level0name = N'Fact', @level1type = N'TABLE', @level1name = N'Movement';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The surrogate key.',
    @level0type = N'SCHEMA', @level0name = N'Fact', @level1type = N'TABLE', @level1name = N'Movement', @level2type = N'COLUMN', @level2name = N'MovementKey';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'Only on goods that go out.',
    @level0type = N'SCHEMA', @level0name = N'Fact', @level1type = N'TABLE', @level1name = N'Movement', @level2type = N'COLUMN', @level2name = N'CustomerKey';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'Only on goods that come in.',
    @level0type = N'SCHEMA', @level0name = N'Fact', @level1type = N'TABLE', @level1name = N'Movement', @level2type = N'COLUMN', @level2name = N'SupplierKey';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'Above zero coming in, below zero going out.',
    @level0type = N'SCHEMA', @level0name = N'Fact', @level1type = N'TABLE', @level1name = N'Movement', @level2type = N'COLUMN', @level2name = N'Quantity';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The load that last wrote the row, and what it found.',
    @level0type = N'SCHEMA', @level0name = N'Fact', @level1type = N'TABLE', @level1name = N'Movement', @level2type = N'COLUMN', @level2name = N'AuditKey';
GO
