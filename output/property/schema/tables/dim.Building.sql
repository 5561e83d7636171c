CREATE TABLE [dim].[Building] (
    [BuildingKey] int IDENTITY(1, 1) NOT NULL,
    [ParcelNumber] varchar(16) NULL,
    [Number] smallint NULL,
    [Use] nvarchar(30) NULL,
    [YearBuilt] smallint NULL,
    [Builder] int NULL,
    [BuilderKey] bigint NOT NULL,
    [IsInferred] bit NOT NULL,
    [AuditKey] int NOT NULL,
    CONSTRAINT [PK_Building] PRIMARY KEY CLUSTERED ([BuildingKey]),
    CONSTRAINT [FK_Building_BuilderKey] FOREIGN KEY ([BuilderKey]) REFERENCES [dim].[Party] ([PartyKey])
);
GO

CREATE UNIQUE NONCLUSTERED INDEX [UX_Building_NaturalKey]
    ON [dim].[Building] ([ParcelNumber], [Number])
    INCLUDE ([IsInferred])
    WHERE [ParcelNumber] IS NOT NULL;
GO

CREATE NONCLUSTERED INDEX [IX_Building_BuilderKey]
    ON [dim].[Building] ([BuilderKey]);
GO

CREATE NONCLUSTERED INDEX [IX_Building_BuilderSource]
    ON [dim].[Building] ([Builder]);
GO

CREATE NONCLUSTERED INDEX [IX_Building_OnlyInferred]
    ON [dim].[Building] ([BuildingKey])
    WHERE [IsInferred] = 1;
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'Houses and other structures, numbered within their parcel.',
    @level0type = N'SCHEMA', @level0name = N'dim', @level1type = N'TABLE', @level1name = N'Building';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The surrogate key.',
    @level0type = N'SCHEMA', @level0name = N'dim', @level1type = N'TABLE', @level1name = N'Building', @level2type = N'COLUMN', @level2name = N'BuildingKey';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The firm that built it, as it stands today.',
    @level0type = N'SCHEMA', @level0name = N'dim', @level1type = N'TABLE', @level1name = N'Building', @level2type = N'COLUMN', @level2name = N'Builder';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The firm that built it, as it stands today.',
    @level0type = N'SCHEMA', @level0name = N'dim', @level1type = N'TABLE', @level1name = N'Building', @level2type = N'COLUMN', @level2name = N'BuilderKey';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'1 while the member is a placeholder that only a fact has named.',
    @level0type = N'SCHEMA', @level0name = N'dim', @level1type = N'TABLE', @level1name = N'Building', @level2type = N'COLUMN', @level2name = N'IsInferred';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The load that last wrote the row''s values.',
    @level0type = N'SCHEMA', @level0name = N'dim', @level1type = N'TABLE', @level1name = N'Building', @level2type = N'COLUMN', @level2name = N'AuditKey';
GO
