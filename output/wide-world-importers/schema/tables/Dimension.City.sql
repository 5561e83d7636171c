CREATE TABLE [Dimension].[City] (
    [CityKey] int NOT NULL,
    [CityID] int NULL,
    [Name] nvarchar(50) NOT NULL,
    [StateProvince] nvarchar(50) NULL,
    [SalesTerritory] nvarchar(50) NULL,
    [Country] nvarchar(60) NULL,
    [Continent] nvarchar(30) NULL,
    [Region] nvarchar(30) NULL,
    [Subregion] nvarchar(30) NULL,
    [Population] bigint NULL,
    [ValidFrom] datetime2(7) NOT NULL,
    [ValidTo] datetime2(7) NOT NULL,
    [IsCurrent] bit NOT NULL,
    [IsInferred] bit NOT NULL,
    [AuditKey] int NOT NULL,
    CONSTRAINT [PK_City] PRIMARY KEY CLUSTERED ([CityKey]) WITH (DATA_COMPRESSION = PAGE)
);
GO

CREATE UNIQUE NONCLUSTERED INDEX [UX_City_Version]
    ON [Dimension].[City] ([CityID], [ValidFrom])
    INCLUDE ([ValidTo], [IsInferred])
    WHERE [CityID] IS NOT NULL
    WITH (DATA_COMPRESSION = PAGE);
GO

CREATE UNIQUE NONCLUSTERED INDEX [UX_City_Current]
    ON [Dimension].[City] ([CityID], [IsCurrent])
    INCLUDE ([IsInferred])
    WHERE [IsCurrent] = 1 AND [CityID] IS NOT NULL
    WITH (DATA_COMPRESSION = PAGE);
GO

CREATE NONCLUSTERED INDEX [IX_City_OnlyInferred]
    ON [Dimension].[City] ([CityKey])
    WHERE [IsInferred] = 1
    WITH (DATA_COMPRESSION = PAGE);
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'Places that we deliver to.',
    @level0type = N'SCHEMA', @level0name = N'Dimension', @level1type = N'TABLE', @level1name = N'City';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The surrogate key.',
    @level0type = N'SCHEMA', @level0name = N'Dimension', @level1type = N'TABLE', @level1name = N'City', @level2type = N'COLUMN', @level2name = N'CityKey';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'When this version came into force, inclusive. The first starts at 0001-01-01.',
    @level0type = N'SCHEMA', @level0name = N'Dimension', @level1type = N'TABLE', @level1name = N'City', @level2type = N'COLUMN', @level2name = N'ValidFrom';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'When this version ended, exclusive. The last ends at 9999-12-31.',
    @level0type = N'SCHEMA', @level0name = N'Dimension', @level1type = N'TABLE', @level1name = N'City', @level2type = N'COLUMN', @level2name = N'ValidTo';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'1 on the last version.',
    @level0type = N'SCHEMA', @level0name = N'Dimension', @level1type = N'TABLE', @level1name = N'City', @level2type = N'COLUMN', @level2name = N'IsCurrent';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'1 while the member is a placeholder that only a fact has named.',
    @level0type = N'SCHEMA', @level0name = N'Dimension', @level1type = N'TABLE', @level1name = N'City', @level2type = N'COLUMN', @level2name = N'IsInferred';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The load that last wrote the row''s values.',
    @level0type = N'SCHEMA', @level0name = N'Dimension', @level1type = N'TABLE', @level1name = N'City', @level2type = N'COLUMN', @level2name = N'AuditKey';
GO
