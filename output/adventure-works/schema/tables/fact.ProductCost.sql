CREATE TABLE [fact].[ProductCost] (
    [ProductCostKey] bigint IDENTITY(1, 1) NOT NULL,
    [ProductKey] int NOT NULL,
    [StartDate] datetime NOT NULL,
    [Product] int NOT NULL,
    [StandardCost] money NULL,
    [AuditKey] int NOT NULL,
    CONSTRAINT [PK_ProductCost] PRIMARY KEY NONCLUSTERED ([ProductCostKey]) WITH (DATA_COMPRESSION = PAGE),
    CONSTRAINT [FK_ProductCost_ProductKey] FOREIGN KEY ([ProductKey]) REFERENCES [dim].[Product] ([ProductKey])
);
GO

CREATE CLUSTERED COLUMNSTORE INDEX [CCI_ProductCost]
    ON [fact].[ProductCost];
GO

CREATE UNIQUE NONCLUSTERED INDEX [UX_ProductCost_Grain]
    ON [fact].[ProductCost] ([Product], [StartDate])
    INCLUDE ([ProductCostKey])
    WITH (DATA_COMPRESSION = PAGE);
GO

CREATE NONCLUSTERED INDEX [IX_ProductCost_ProductKey]
    ON [fact].[ProductCost] ([ProductKey], [StartDate])
    WITH (DATA_COMPRESSION = PAGE);
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'One row for each change of a product''s standard cost, beside the list price of that day.',
    @level0type = N'SCHEMA', @level0name = N'fact', @level1type = N'TABLE', @level1name = N'ProductCost';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The surrogate key.',
    @level0type = N'SCHEMA', @level0name = N'fact', @level1type = N'TABLE', @level1name = N'ProductCost', @level2type = N'COLUMN', @level2name = N'ProductCostKey';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The load that last wrote the row, and what it found.',
    @level0type = N'SCHEMA', @level0name = N'fact', @level1type = N'TABLE', @level1name = N'ProductCost', @level2type = N'COLUMN', @level2name = N'AuditKey';
GO
