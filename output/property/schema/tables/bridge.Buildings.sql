CREATE TABLE [bridge].[Buildings] (
    [BuildingsGroupKey] int NOT NULL,
    [BuildingKey] int NOT NULL,
    [Weight] decimal(13, 12) NOT NULL,
    [CumulativeWeight] decimal(13, 12) NOT NULL,
    [IsPrimary] bit NOT NULL,
    [Condition] nvarchar(10) NULL,
    [FloorArea] int NULL,
    CONSTRAINT [PK_Buildings] PRIMARY KEY CLUSTERED ([BuildingsGroupKey], [BuildingKey]),
    CONSTRAINT [FK_Buildings_BuildingsGroupKey] FOREIGN KEY ([BuildingsGroupKey]) REFERENCES [bridge].[BuildingsGroup] ([BuildingsGroupKey]),
    CONSTRAINT [FK_Buildings_BuildingKey] FOREIGN KEY ([BuildingKey]) REFERENCES [dim].[Building] ([BuildingKey])
);
GO

CREATE NONCLUSTERED INDEX [IX_Buildings_Member]
    ON [bridge].[Buildings] ([BuildingKey]);
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The buildings of a sale, weighted by value: Share is the assessed value. The same values seldom recur, so each sale has its own group.',
    @level0type = N'SCHEMA', @level0name = N'bridge', @level1type = N'TABLE', @level1name = N'Buildings';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The group.',
    @level0type = N'SCHEMA', @level0name = N'bridge', @level1type = N'TABLE', @level1name = N'Buildings', @level2type = N'COLUMN', @level2name = N'BuildingsGroupKey';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The member''s part of the group. A group''s weights add up to exactly 1.',
    @level0type = N'SCHEMA', @level0name = N'bridge', @level1type = N'TABLE', @level1name = N'Buildings', @level2type = N'COLUMN', @level2name = N'Weight';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The weights up to and including this member, for allocating without a remainder.',
    @level0type = N'SCHEMA', @level0name = N'bridge', @level1type = N'TABLE', @level1name = N'Buildings', @level2type = N'COLUMN', @level2name = N'CumulativeWeight';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'1 on exactly one member of a group.',
    @level0type = N'SCHEMA', @level0name = N'bridge', @level1type = N'TABLE', @level1name = N'Buildings', @level2type = N'COLUMN', @level2name = N'IsPrimary';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'As the inspector found it at the sale.',
    @level0type = N'SCHEMA', @level0name = N'bridge', @level1type = N'TABLE', @level1name = N'Buildings', @level2type = N'COLUMN', @level2name = N'Condition';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'In square feet.',
    @level0type = N'SCHEMA', @level0name = N'bridge', @level1type = N'TABLE', @level1name = N'Buildings', @level2type = N'COLUMN', @level2name = N'FloorArea';
GO
