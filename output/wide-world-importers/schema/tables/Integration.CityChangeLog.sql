CREATE TABLE [Integration].[CityChangeLog] (
    [CityID] int NOT NULL,
    [_ChangedAt] datetime2(7) NOT NULL,
    [Name] nvarchar(50) NULL,
    [StateProvince] nvarchar(50) NULL,
    [SalesTerritory] nvarchar(50) NULL,
    [Country] nvarchar(60) NULL,
    [Continent] nvarchar(30) NULL,
    [Region] nvarchar(30) NULL,
    [Subregion] nvarchar(30) NULL,
    [Population] bigint NULL,
    CONSTRAINT [PK_CityChangeLog] PRIMARY KEY CLUSTERED ([CityID], [_ChangedAt]) WITH (DATA_COMPRESSION = PAGE)
);
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'Every change of City that was received. A member''s rows are rebuilt from it.',
    @level0type = N'SCHEMA', @level0name = N'Integration', @level1type = N'TABLE', @level1name = N'CityChangeLog';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'When the change took effect.',
    @level0type = N'SCHEMA', @level0name = N'Integration', @level1type = N'TABLE', @level1name = N'CityChangeLog', @level2type = N'COLUMN', @level2name = N'_ChangedAt';
GO
