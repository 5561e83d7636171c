CREATE TABLE [Fact].[StockHolding] (
    [StockHoldingKey] bigint IDENTITY(1, 1) NOT NULL,
    [StockItemKey] int NOT NULL,
    [BinLocation] nvarchar(20) NULL,
    [StockItem] int NOT NULL,
    [QuantityOnHand] int NULL,
    [LastStocktakeQuantity] int NULL,
    [LastCostPrice] decimal(18, 2) NULL,
    [ReorderLevel] int NULL,
    [TargetStockLevel] int NULL,
    [AuditKey] int NOT NULL,
    CONSTRAINT [PK_StockHolding] PRIMARY KEY CLUSTERED ([StockHoldingKey]),
    CONSTRAINT [FK_StockHolding_StockItemKey] FOREIGN KEY ([StockItemKey]) REFERENCES [Dimension].[StockItem] ([StockItemKey])
);
GO

CREATE UNIQUE NONCLUSTERED INDEX [UX_StockHolding_Grain]
    ON [Fact].[StockHolding] ([StockItem])
    WITH (DATA_COMPRESSION = PAGE);
GO

CREATE NONCLUSTERED INDEX [IX_StockHolding_StockItemKey]
    ON [Fact].[StockHolding] ([StockItemKey])
    WITH (DATA_COMPRESSION = PAGE);
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'What is on the shelves now: one row for each stock item, overwritten by each load.',
    @level0type = N'SCHEMA', @level0name = N'Fact', @level1type = N'TABLE', @level1name = N'StockHolding';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The surrogate key.',
    @level0type = N'SCHEMA', @level0name = N'Fact', @level1type = N'TABLE', @level1name = N'StockHolding', @level2type = N'COLUMN', @level2name = N'StockHoldingKey';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The load that last wrote the row, and what it found.',
    @level0type = N'SCHEMA', @level0name = N'Fact', @level1type = N'TABLE', @level1name = N'StockHolding', @level2type = N'COLUMN', @level2name = N'AuditKey';
GO
