CREATE TABLE [fact].[Sale] (
    [SaleKey] bigint IDENTITY(1, 1) NOT NULL,
    [SaleDateKey] int NOT NULL,
    [SaleTimeKey] int NOT NULL,
    [RetailDateKey] int NOT NULL,
    [StoreKey] smallint NOT NULL,
    [ProductKey] int NOT NULL,
    [CustomerKey] int NOT NULL,
    [PromotionKey] int NOT NULL,
    [CashierKey] int NOT NULL,
    [CheckoutKey] smallint NOT NULL,
    [ReceiptNumber] int NOT NULL,
    [LineNumber] smallint NOT NULL,
    [SoldAt] datetime2(0) NOT NULL,
    [TillText] nvarchar(40) NULL,
    [Store] char(4) NOT NULL,
    [Quantity] smallint NOT NULL,
    [UnitPrice] decimal(9, 2) NOT NULL,
    [Amount] decimal(19, 2) NULL,
    [AuditKey] int NOT NULL,
    CONSTRAINT [PK_Sale] PRIMARY KEY NONCLUSTERED ([SaleKey]) WITH (DATA_COMPRESSION = PAGE) ON [PRIMARY],
    CONSTRAINT [FK_Sale_SaleDateKey] FOREIGN KEY ([SaleDateKey]) REFERENCES [dim].[Date] ([DateKey]),
    CONSTRAINT [FK_Sale_SaleTimeKey] FOREIGN KEY ([SaleTimeKey]) REFERENCES [dim].[Time] ([TimeKey]),
    CONSTRAINT [FK_Sale_RetailDateKey] FOREIGN KEY ([RetailDateKey]) REFERENCES [dim].[RetailDate] ([RetailDateKey]),
    CONSTRAINT [FK_Sale_StoreKey] FOREIGN KEY ([StoreKey]) REFERENCES [dim].[Store] ([StoreKey]),
    CONSTRAINT [FK_Sale_ProductKey] FOREIGN KEY ([ProductKey]) REFERENCES [dim].[Product] ([ProductKey]),
    CONSTRAINT [FK_Sale_CustomerKey] FOREIGN KEY ([CustomerKey]) REFERENCES [dim].[Customer] ([CustomerKey]),
    CONSTRAINT [FK_Sale_PromotionKey] FOREIGN KEY ([PromotionKey]) REFERENCES [dim].[Promotion] ([PromotionKey]),
    CONSTRAINT [FK_Sale_CashierKey] FOREIGN KEY ([CashierKey]) REFERENCES [dim].[Employee] ([EmployeeKey]),
    CONSTRAINT [FK_Sale_CheckoutKey] FOREIGN KEY ([CheckoutKey]) REFERENCES [dim].[Checkout] ([CheckoutKey])
) ON [PS_Sale] ([SaleDateKey]);
GO

CREATE CLUSTERED COLUMNSTORE INDEX [CCI_Sale]
    ON [fact].[Sale]
    ON [PS_Sale] ([SaleDateKey]);
GO

CREATE UNIQUE NONCLUSTERED INDEX [UX_Sale_Grain]
    ON [fact].[Sale] ([Store], [ReceiptNumber], [LineNumber])
    INCLUDE ([SaleKey], [SaleDateKey])
    WITH (DATA_COMPRESSION = PAGE)
    ON [PRIMARY];
GO

CREATE NONCLUSTERED INDEX [IX_Sale_ProductKey]
    ON [fact].[Sale] ([ProductKey], [SoldAt])
    WITH (DATA_COMPRESSION = PAGE)
    ON [PRIMARY];
GO

CREATE NONCLUSTERED INDEX [IX_Sale_CustomerKey]
    ON [fact].[Sale] ([CustomerKey], [SoldAt])
    WITH (DATA_COMPRESSION = PAGE)
    ON [PRIMARY];
GO

CREATE NONCLUSTERED INDEX [IX_Sale_CashierKey]
    ON [fact].[Sale] ([CashierKey], [SoldAt])
    WITH (DATA_COMPRESSION = PAGE)
    ON [PRIMARY];
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'One row for each line of a receipt. A till that corrects a receipt sends all of its lines again.',
    @level0type = N'SCHEMA', @level0name = N'fact', @level1type = N'TABLE', @level1name = N'Sale';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The surrogate key.',
    @level0type = N'SCHEMA', @level0name = N'fact', @level1type = N'TABLE', @level1name = N'Sale', @level2type = N'COLUMN', @level2name = N'SaleKey';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'A new shop''s sales wait until head office has set it up.',
    @level0type = N'SCHEMA', @level0name = N'fact', @level1type = N'TABLE', @level1name = N'Sale', @level2type = N'COLUMN', @level2name = N'StoreKey';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'A product can be sold before the catalogue lists it.',
    @level0type = N'SCHEMA', @level0name = N'fact', @level1type = N'TABLE', @level1name = N'Sale', @level2type = N'COLUMN', @level2name = N'ProductKey';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'Nobody, at a self-service till.',
    @level0type = N'SCHEMA', @level0name = N'fact', @level1type = N'TABLE', @level1name = N'Sale', @level2type = N'COLUMN', @level2name = N'CashierKey';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The product''s name as the till printed it.',
    @level0type = N'SCHEMA', @level0name = N'fact', @level1type = N'TABLE', @level1name = N'Sale', @level2type = N'COLUMN', @level2name = N'TillText';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'A new shop''s sales wait until head office has set it up.',
    @level0type = N'SCHEMA', @level0name = N'fact', @level1type = N'TABLE', @level1name = N'Sale', @level2type = N'COLUMN', @level2name = N'Store';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'Negative for a return.',
    @level0type = N'SCHEMA', @level0name = N'fact', @level1type = N'TABLE', @level1name = N'Sale', @level2type = N'COLUMN', @level2name = N'Quantity';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The load that last wrote the row, and what it found.',
    @level0type = N'SCHEMA', @level0name = N'fact', @level1type = N'TABLE', @level1name = N'Sale', @level2type = N'COLUMN', @level2name = N'AuditKey';
GO
