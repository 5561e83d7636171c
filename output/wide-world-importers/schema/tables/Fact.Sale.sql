CREATE TABLE [Fact].[Sale] (
    [SaleKey] bigint IDENTITY(1, 1) NOT NULL,
    [InvoiceDateKey] int NOT NULL,
    [DeliveryDateKey] int NOT NULL,
    [CityKey] int NOT NULL,
    [CustomerKey] int NOT NULL,
    [BillToCustomerKey] int NOT NULL,
    [StockItemKey] int NOT NULL,
    [SalespersonKey] smallint NOT NULL,
    [InvoiceID] int NOT NULL,
    [InvoiceLineID] int NOT NULL,
    [Description] nvarchar(100) NULL,
    [Package] nvarchar(50) NULL,
    [IsChilled] bit NULL,
    [InvoiceDate] date NOT NULL,
    [DeliveryDate] date NULL,
    [Quantity] int NOT NULL,
    [UnitPrice] decimal(18, 2) NOT NULL,
    [TaxRate] decimal(18, 3) NULL,
    [TaxAmount] decimal(18, 2) NOT NULL,
    [Profit] decimal(18, 2) NULL,
    [TotalExcludingTax] decimal(18, 2) NULL,
    [TotalIncludingTax] decimal(18, 2) NULL,
    [DryItems] int NULL,
    [ChillerItems] int NULL,
    [AuditKey] int NOT NULL,
    CONSTRAINT [PK_Sale] PRIMARY KEY NONCLUSTERED ([SaleKey]) WITH (DATA_COMPRESSION = PAGE) ON [PRIMARY],
    CONSTRAINT [FK_Sale_InvoiceDateKey] FOREIGN KEY ([InvoiceDateKey]) REFERENCES [Dimension].[Date] ([DateKey]),
    CONSTRAINT [FK_Sale_DeliveryDateKey] FOREIGN KEY ([DeliveryDateKey]) REFERENCES [Dimension].[Date] ([DateKey]),
    CONSTRAINT [FK_Sale_CityKey] FOREIGN KEY ([CityKey]) REFERENCES [Dimension].[City] ([CityKey]),
    CONSTRAINT [FK_Sale_CustomerKey] FOREIGN KEY ([CustomerKey]) REFERENCES [Dimension].[Customer] ([CustomerKey]),
    CONSTRAINT [FK_Sale_BillToCustomerKey] FOREIGN KEY ([BillToCustomerKey]) REFERENCES [Dimension].[Customer] ([CustomerKey]),
    CONSTRAINT [FK_Sale_StockItemKey] FOREIGN KEY ([StockItemKey]) REFERENCES [Dimension].[StockItem] ([StockItemKey]),
    CONSTRAINT [FK_Sale_SalespersonKey] FOREIGN KEY ([SalespersonKey]) REFERENCES [Dimension].[Employee] ([EmployeeKey])
) ON [PS_Sale] ([InvoiceDateKey]);
GO

CREATE CLUSTERED COLUMNSTORE INDEX [CCI_Sale]
    ON [Fact].[Sale]
    ON [PS_Sale] ([InvoiceDateKey]);
GO

CREATE UNIQUE NONCLUSTERED INDEX [UX_Sale_Grain]
    ON [Fact].[Sale] ([InvoiceID], [InvoiceLineID])
    INCLUDE ([SaleKey], [InvoiceDateKey])
    WITH (DATA_COMPRESSION = PAGE)
    ON [PRIMARY];
GO

CREATE NONCLUSTERED INDEX [IX_Sale_CityKey]
    ON [Fact].[Sale] ([CityKey], [DeliveryDate])
    WITH (DATA_COMPRESSION = PAGE)
    ON [PRIMARY];
GO

CREATE NONCLUSTERED INDEX [IX_Sale_CustomerKey]
    ON [Fact].[Sale] ([CustomerKey], [InvoiceDate])
    WITH (DATA_COMPRESSION = PAGE)
    ON [PRIMARY];
GO

CREATE NONCLUSTERED INDEX [IX_Sale_BillToCustomerKey]
    ON [Fact].[Sale] ([BillToCustomerKey], [InvoiceDate])
    WITH (DATA_COMPRESSION = PAGE)
    ON [PRIMARY];
GO

CREATE NONCLUSTERED INDEX [IX_Sale_StockItemKey]
    ON [Fact].[Sale] ([StockItemKey], [InvoiceDate])
    WITH (DATA_COMPRESSION = PAGE)
    ON [PRIMARY];
GO

CREATE NONCLUSTERED INDEX [IX_Sale_SalespersonKey]
    ON [Fact].[Sale] ([SalespersonKey], [InvoiceDate])
    WITH (DATA_COMPRESSION = PAGE)
    ON [PRIMARY];
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'One row for each line of an invoice. An invoice that changes is sent again whole.',
    @level0type = N'SCHEMA', @level0name = N'Fact', @level1type = N'TABLE', @level1name = N'Sale';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The surrogate key.',
    @level0type = N'SCHEMA', @level0name = N'Fact', @level1type = N'TABLE', @level1name = N'Sale', @level2type = N'COLUMN', @level2name = N'SaleKey';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'Where the goods went, as the place stood on the day of delivery.',
    @level0type = N'SCHEMA', @level0name = N'Fact', @level1type = N'TABLE', @level1name = N'Sale', @level2type = N'COLUMN', @level2name = N'CityKey';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The line''s wording on the invoice.',
    @level0type = N'SCHEMA', @level0name = N'Fact', @level1type = N'TABLE', @level1name = N'Sale', @level2type = N'COLUMN', @level2name = N'Description';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'Whether the goods had to travel cold.',
    @level0type = N'SCHEMA', @level0name = N'Fact', @level1type = N'TABLE', @level1name = N'Sale', @level2type = N'COLUMN', @level2name = N'IsChilled';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The load that last wrote the row, and what it found.',
    @level0type = N'SCHEMA', @level0name = N'Fact', @level1type = N'TABLE', @level1name = N'Sale', @level2type = N'COLUMN', @level2name = N'AuditKey';
GO
