CREATE TABLE [fact].[Stock] (
    [StockKey] bigint IDENTITY(1, 1) NOT NULL,
    [CountDateKey] int NOT NULL,
    [StoreKey] smallint NOT NULL,
    [ProductKey] int NOT NULL,
    [CountDate] date NOT NULL,
    [Store] char(4) NOT NULL,
    [Product] varchar(20) NOT NULL,
    [OnHand] int NOT NULL,
    [AuditKey] int NOT NULL,
    CONSTRAINT [PK_Stock] PRIMARY KEY NONCLUSTERED ([StockKey]) WITH (DATA_COMPRESSION = PAGE),
    CONSTRAINT [FK_Stock_CountDateKey] FOREIGN KEY ([CountDateKey]) REFERENCES [dim].[Date] ([DateKey]),
    CONSTRAINT [FK_Stock_StoreKey] FOREIGN KEY ([StoreKey]) REFERENCES [dim].[Store] ([StoreKey]),
    CONSTRAINT [FK_Stock_ProductKey] FOREIGN KEY ([ProductKey]) REFERENCES [dim].[Product] ([ProductKey])
);
GO

CREATE CLUSTERED COLUMNSTORE INDEX [CCI_Stock]
    ON [fact].[Stock];
GO

CREATE UNIQUE NONCLUSTERED INDEX [UX_Stock_Grain]
    ON [fact].[Stock] ([CountDate], [Store], [Product])
    INCLUDE ([StockKey])
    WITH (DATA_COMPRESSION = PAGE);
GO

CREATE NONCLUSTERED INDEX [IX_Stock_ProductKey]
    ON [fact].[Stock] ([ProductKey], [CountDate])
    WITH (DATA_COMPRESSION = PAGE);
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'What each shop has of each product at the close of each day: a periodic snapshot. Average it over days; do not add it up.',
    @level0type = N'SCHEMA', @level0name = N'fact', @level1type = N'TABLE', @level1name = N'Stock';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The surrogate key.',
    @level0type = N'SCHEMA', @level0name = N'fact', @level1type = N'TABLE', @level1name = N'Stock', @level2type = N'COLUMN', @level2name = N'StockKey';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'Shops also count bags and till rolls, which the catalogue never lists.',
    @level0type = N'SCHEMA', @level0name = N'fact', @level1type = N'TABLE', @level1name = N'Stock', @level2type = N'COLUMN', @level2name = N'ProductKey';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'Shops also count bags and till rolls, which the catalogue never lists.',
    @level0type = N'SCHEMA', @level0name = N'fact', @level1type = N'TABLE', @level1name = N'Stock', @level2type = N'COLUMN', @level2name = N'Product';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The load that last wrote the row, and what it found.',
    @level0type = N'SCHEMA', @level0name = N'fact', @level1type = N'TABLE', @level1name = N'Stock', @level2type = N'COLUMN', @level2name = N'AuditKey';
GO
