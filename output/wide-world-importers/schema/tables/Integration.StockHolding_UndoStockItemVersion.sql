CREATE TABLE [Integration].[StockHolding_UndoStockItemVersion] (
    [_UndoRunId] bigint NOT NULL,
    [_UndoPass] int NOT NULL,
    [StockHoldingKey] bigint NULL,
    [StockItemKey] int NULL,
    [AuditKey] int NULL
);
GO

CREATE CLUSTERED INDEX [IX_StockHolding_UndoStockItemVersion]
    ON [Integration].[StockHolding_UndoStockItemVersion] ([_UndoRunId], [_UndoPass]);
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The StockItem versions that StockHolding rows had before recent runs moved them, to undo those.',
    @level0type = N'SCHEMA', @level0name = N'Integration', @level1type = N'TABLE', @level1name = N'StockHolding_UndoStockItemVersion';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The run that changed the row.',
    @level0type = N'SCHEMA', @level0name = N'Integration', @level1type = N'TABLE', @level1name = N'StockHolding_UndoStockItemVersion', @level2type = N'COLUMN', @level2name = N'_UndoRunId';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'Orders the writes of that run. A key''s first counts.',
    @level0type = N'SCHEMA', @level0name = N'Integration', @level1type = N'TABLE', @level1name = N'StockHolding_UndoStockItemVersion', @level2type = N'COLUMN', @level2name = N'_UndoPass';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The surrogate key.',
    @level0type = N'SCHEMA', @level0name = N'Integration', @level1type = N'TABLE', @level1name = N'StockHolding_UndoStockItemVersion', @level2type = N'COLUMN', @level2name = N'StockHoldingKey';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The load that last wrote the row, and what it found.',
    @level0type = N'SCHEMA', @level0name = N'Integration', @level1type = N'TABLE', @level1name = N'StockHolding_UndoStockItemVersion', @level2type = N'COLUMN', @level2name = N'AuditKey';
GO
