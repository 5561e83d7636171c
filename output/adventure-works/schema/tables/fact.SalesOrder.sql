CREATE TABLE [fact].[SalesOrder] (
    [SalesOrderKey] bigint IDENTITY(1, 1) NOT NULL,
    [ReasonsKey] int NOT NULL,
    [SalesOrderID] int NOT NULL,
    [AuditKey] int NOT NULL,
    CONSTRAINT [PK_SalesOrder] PRIMARY KEY NONCLUSTERED ([SalesOrderKey]) WITH (DATA_COMPRESSION = PAGE),
    CONSTRAINT [FK_SalesOrder_ReasonsKey] FOREIGN KEY ([ReasonsKey]) REFERENCES [bridge].[ReasonsGroup] ([ReasonsGroupKey])
);
GO

CREATE CLUSTERED COLUMNSTORE INDEX [CCI_SalesOrder]
    ON [fact].[SalesOrder];
GO

CREATE UNIQUE NONCLUSTERED INDEX [UX_SalesOrder_Grain]
    ON [fact].[SalesOrder] ([SalesOrderID])
    INCLUDE ([SalesOrderKey], [ReasonsKey])
    WITH (DATA_COMPRESSION = PAGE);
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'One row for each sales order that gave a reason. It has no measures: count it, or add up its weights.',
    @level0type = N'SCHEMA', @level0name = N'fact', @level1type = N'TABLE', @level1name = N'SalesOrder';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The surrogate key.',
    @level0type = N'SCHEMA', @level0name = N'fact', @level1type = N'TABLE', @level1name = N'SalesOrder', @level2type = N'COLUMN', @level2name = N'SalesOrderKey';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The load that last wrote the row, and what it found.',
    @level0type = N'SCHEMA', @level0name = N'fact', @level1type = N'TABLE', @level1name = N'SalesOrder', @level2type = N'COLUMN', @level2name = N'AuditKey';
GO
