CREATE TABLE [fact].[Sale] (
    [SaleKey] bigint IDENTITY(1, 1) NOT NULL,
    [OrderDateKey] int NOT NULL,
    [CustomerKey] int NOT NULL,
    [ProductKey] int NOT NULL,
    [OrderNumber] nvarchar(20) NOT NULL,
    [LineNumber] int NOT NULL,
    [SoldAt] datetime2(7) NOT NULL,
    [Quantity] int NULL,
    [Amount] decimal(19, 4) NULL,
    [AuditKey] int NOT NULL,
    CONSTRAINT [PK_Sale] PRIMARY KEY NONCLUSTERED ([SaleKey]) WITH (DATA_COMPRESSION = PAGE),
    CONSTRAINT [FK_Sale_OrderDateKey] FOREIGN KEY ([OrderDateKey]) REFERENCES [dim].[Date] ([DateKey]),
    CONSTRAINT [FK_Sale_CustomerKey] FOREIGN KEY ([CustomerKey]) REFERENCES [dim].[Customer] ([CustomerKey]),
    CONSTRAINT [FK_Sale_ProductKey] FOREIGN KEY ([ProductKey]) REFERENCES [dim].[Product] ([ProductKey])
);
GO

CREATE CLUSTERED COLUMNSTORE INDEX [CCI_Sale]
    ON [fact].[Sale];
GO

CREATE UNIQUE NONCLUSTERED INDEX [UX_Sale_Grain]
    ON [fact].[Sale] ([OrderNumber], [LineNumber])
    INCLUDE ([SaleKey], [SoldAt])
    WITH (DATA_COMPRESSION = PAGE);
GO

CREATE NONCLUSTERED INDEX [IX_Sale_CustomerKey]
    ON [fact].[Sale] ([CustomerKey], [SoldAt])
    WITH (DATA_COMPRESSION = PAGE);
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'One row for each line of an order.',
    @level0type = N'SCHEMA', @level0name = N'fact', @level1type = N'TABLE', @level1name = N'Sale';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The surrogate key.',
    @level0type = N'SCHEMA', @level0name = N'fact', @level1type = N'TABLE', @level1name = N'Sale', @level2type = N'COLUMN', @level2name = N'SaleKey';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The load that last wrote the row, and what it found.',
    @level0type = N'SCHEMA', @level0name = N'fact', @level1type = N'TABLE', @level1name = N'Sale', @level2type = N'COLUMN', @level2name = N'AuditKey';
GO
