CREATE TABLE [dim].[Store] (
    [StoreKey] smallint IDENTITY(1, 1) NOT NULL,
    [StoreCode] char(4) NULL,
    [Name] nvarchar(60) NOT NULL,
    [Region] nvarchar(30) NULL,
    [OpeningDate] date NULL,
    [OpeningDateKey] int NOT NULL,
    [IsInferred] bit NOT NULL,
    [AuditKey] int NOT NULL,
    CONSTRAINT [PK_Store] PRIMARY KEY CLUSTERED ([StoreKey]),
    CONSTRAINT [FK_Store_OpeningDateKey] FOREIGN KEY ([OpeningDateKey]) REFERENCES [dim].[Date] ([DateKey])
);
GO

CREATE UNIQUE NONCLUSTERED INDEX [UX_Store_NaturalKey]
    ON [dim].[Store] ([StoreCode])
    INCLUDE ([IsInferred])
    WHERE [StoreCode] IS NOT NULL;
GO

CREATE NONCLUSTERED INDEX [IX_Store_OpeningDateKey]
    ON [dim].[Store] ([OpeningDateKey]);
GO

CREATE NONCLUSTERED INDEX [IX_Store_OnlyInferred]
    ON [dim].[Store] ([StoreKey])
    WHERE [IsInferred] = 1;
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'Shops, and the web shop.',
    @level0type = N'SCHEMA', @level0name = N'dim', @level1type = N'TABLE', @level1name = N'Store';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The surrogate key.',
    @level0type = N'SCHEMA', @level0name = N'dim', @level1type = N'TABLE', @level1name = N'Store', @level2type = N'COLUMN', @level2name = N'StoreKey';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'1 while the member is a placeholder that only a fact has named.',
    @level0type = N'SCHEMA', @level0name = N'dim', @level1type = N'TABLE', @level1name = N'Store', @level2type = N'COLUMN', @level2name = N'IsInferred';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The load that last wrote the row''s values.',
    @level0type = N'SCHEMA', @level0name = N'dim', @level1type = N'TABLE', @level1name = N'Store', @level2type = N'COLUMN', @level2name = N'AuditKey';
GO
