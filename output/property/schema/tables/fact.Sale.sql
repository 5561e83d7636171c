CREATE TABLE [fact].[Sale] (
    [SaleKey] bigint IDENTITY(1, 1) NOT NULL,
    [SaleDateKey] int NOT NULL,
    [BuyersKey] int NOT NULL,
    [SellersKey] int NOT NULL,
    [ParcelsKey] int NOT NULL,
    [BuildingsKey] int NOT NULL,
    [TermsKey] int NOT NULL,
    [DeedNumber] varchar(14) NOT NULL,
    [SaleDate] date NOT NULL,
    [Price] decimal(19, 2) NOT NULL,
    [TransferTax] money NULL,
    [AuditKey] int NOT NULL,
    CONSTRAINT [PK_Sale] PRIMARY KEY NONCLUSTERED ([SaleKey]) WITH (DATA_COMPRESSION = PAGE),
    CONSTRAINT [FK_Sale_SaleDateKey] FOREIGN KEY ([SaleDateKey]) REFERENCES [dim].[Date] ([DateKey]),
    CONSTRAINT [FK_Sale_BuyersKey] FOREIGN KEY ([BuyersKey]) REFERENCES [bridge].[PartiesGroup] ([PartiesGroupKey]),
    CONSTRAINT [FK_Sale_SellersKey] FOREIGN KEY ([SellersKey]) REFERENCES [bridge].[PartiesGroup] ([PartiesGroupKey]),
    CONSTRAINT [FK_Sale_ParcelsKey] FOREIGN KEY ([ParcelsKey]) REFERENCES [bridge].[ParcelsGroup] ([ParcelsGroupKey]),
    CONSTRAINT [FK_Sale_BuildingsKey] FOREIGN KEY ([BuildingsKey]) REFERENCES [bridge].[BuildingsGroup] ([BuildingsGroupKey]),
    CONSTRAINT [FK_Sale_TermsKey] FOREIGN KEY ([TermsKey]) REFERENCES [dim].[Terms] ([TermsKey])
);
GO

CREATE CLUSTERED COLUMNSTORE INDEX [CCI_Sale]
    ON [fact].[Sale];
GO

CREATE UNIQUE NONCLUSTERED INDEX [UX_Sale_Grain]
    ON [fact].[Sale] ([DeedNumber])
    INCLUDE ([SaleKey], [SaleDate], [BuyersKey], [SellersKey], [ParcelsKey], [BuildingsKey])
    WITH (DATA_COMPRESSION = PAGE);
GO

CREATE NONCLUSTERED INDEX [IX_Sale_BuyersKey]
    ON [fact].[Sale] ([BuyersKey])
    WITH (DATA_COMPRESSION = PAGE);
GO

CREATE NONCLUSTERED INDEX [IX_Sale_SellersKey]
    ON [fact].[Sale] ([SellersKey])
    WITH (DATA_COMPRESSION = PAGE);
GO

CREATE NONCLUSTERED INDEX [IX_Sale_BuildingsKey]
    ON [fact].[Sale] ([BuildingsKey])
    WITH (DATA_COMPRESSION = PAGE);
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'One row for each deed of sale. It can name any number of buyers and sellers, and none or many parcels and buildings.',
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
