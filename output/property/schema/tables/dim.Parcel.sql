CREATE TABLE [dim].[Parcel] (
    [ParcelKey] int IDENTITY(1, 1) NOT NULL,
    [ParcelNumber] varchar(16) NULL,
    [NumberFormat] nvarchar(20) NULL,
    [Map] varchar(3) NULL,
    [Block] varchar(3) NULL,
    [Lot] varchar(3) NULL,
    [Zoning] nvarchar(20) NULL,
    [IsInferred] bit NOT NULL,
    [AuditKey] int NOT NULL,
    CONSTRAINT [PK_Parcel] PRIMARY KEY CLUSTERED ([ParcelKey])
);
GO

CREATE UNIQUE NONCLUSTERED INDEX [UX_Parcel_NaturalKey]
    ON [dim].[Parcel] ([ParcelNumber])
    INCLUDE ([IsInferred])
    WHERE [ParcelNumber] IS NOT NULL;
GO

CREATE NONCLUSTERED INDEX [IX_Parcel_OnlyInferred]
    ON [dim].[Parcel] ([ParcelKey])
    WHERE [IsInferred] = 1;
GO

CREATE NONCLUSTERED INDEX [IX_Parcel_TaxMap]
    ON [dim].[Parcel] ([Map], [Block], [Lot])
    INCLUDE ([Zoning]);
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'Pieces of land, as the assessor numbers them.',
    @level0type = N'SCHEMA', @level0name = N'dim', @level1type = N'TABLE', @level1name = N'Parcel';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The surrogate key.',
    @level0type = N'SCHEMA', @level0name = N'dim', @level1type = N'TABLE', @level1name = N'Parcel', @level2type = N'COLUMN', @level2name = N'ParcelKey';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'Which numbering the parcel follows.',
    @level0type = N'SCHEMA', @level0name = N'dim', @level1type = N'TABLE', @level1name = N'Parcel', @level2type = N'COLUMN', @level2name = N'NumberFormat';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The sheet of the tax map.',
    @level0type = N'SCHEMA', @level0name = N'dim', @level1type = N'TABLE', @level1name = N'Parcel', @level2type = N'COLUMN', @level2name = N'Map';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'1 while the member is a placeholder that only a fact has named.',
    @level0type = N'SCHEMA', @level0name = N'dim', @level1type = N'TABLE', @level1name = N'Parcel', @level2type = N'COLUMN', @level2name = N'IsInferred';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The load that last wrote the row''s values.',
    @level0type = N'SCHEMA', @level0name = N'dim', @level1type = N'TABLE', @level1name = N'Parcel', @level2type = N'COLUMN', @level2name = N'AuditKey';
GO
