CREATE TABLE [Integration].[CityKeyMap] (
    [CityKey] int IDENTITY(1, 1) NOT NULL,
    [CityID] int NOT NULL,
    [ValidFrom] datetime2(7) NOT NULL,
    [ValidTo] datetime2(7) NOT NULL,
    [IsCurrent] bit NOT NULL,
    [IsInferred] bit NOT NULL,
    CONSTRAINT [PK_CityKeyMap] PRIMARY KEY CLUSTERED ([CityKey])
);
GO

CREATE UNIQUE NONCLUSTERED INDEX [UX_CityKeyMap_Version]
    ON [Integration].[CityKeyMap] ([CityID], [ValidFrom])
    INCLUDE ([ValidTo], [IsInferred])
    WHERE [CityID] IS NOT NULL;
GO

CREATE UNIQUE NONCLUSTERED INDEX [UX_CityKeyMap_Current]
    ON [Integration].[CityKeyMap] ([CityID], [IsCurrent])
    INCLUDE ([IsInferred])
    WHERE [IsCurrent] = 1 AND [CityID] IS NOT NULL;
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'Issues the keys of City and serves its lookups.',
    @level0type = N'SCHEMA', @level0name = N'Integration', @level1type = N'TABLE', @level1name = N'CityKeyMap';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The surrogate key.',
    @level0type = N'SCHEMA', @level0name = N'Integration', @level1type = N'TABLE', @level1name = N'CityKeyMap', @level2type = N'COLUMN', @level2name = N'CityKey';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'When this version came into force, inclusive. The first starts at 0001-01-01.',
    @level0type = N'SCHEMA', @level0name = N'Integration', @level1type = N'TABLE', @level1name = N'CityKeyMap', @level2type = N'COLUMN', @level2name = N'ValidFrom';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'When this version ended, exclusive. The last ends at 9999-12-31.',
    @level0type = N'SCHEMA', @level0name = N'Integration', @level1type = N'TABLE', @level1name = N'CityKeyMap', @level2type = N'COLUMN', @level2name = N'ValidTo';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'1 on the last version.',
    @level0type = N'SCHEMA', @level0name = N'Integration', @level1type = N'TABLE', @level1name = N'CityKeyMap', @level2type = N'COLUMN', @level2name = N'IsCurrent';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'1 while the member is a placeholder that only a fact has named.',
    @level0type = N'SCHEMA', @level0name = N'Integration', @level1type = N'TABLE', @level1name = N'CityKeyMap', @level2type = N'COLUMN', @level2name = N'IsInferred';
GO
