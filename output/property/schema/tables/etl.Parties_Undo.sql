CREATE TABLE [etl].[Parties_Undo] (
    [_UndoRunId] bigint NOT NULL,
    [_UndoPass] int NOT NULL,
    [PartiesGroupKey] int NULL,
    [PartyKey] bigint NULL,
    [Weight] decimal(13, 12) NULL,
    [CumulativeWeight] decimal(13, 12) NULL,
    [IsPrimary] bit NULL,
    [_Value] nvarchar(max) NULL
);
GO

CREATE CLUSTERED INDEX [IX_Parties_Undo]
    ON [etl].[Parties_Undo] ([_UndoRunId], [_UndoPass]);
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The groups of Parties that recent runs of Party removed, to undo those.',
    @level0type = N'SCHEMA', @level0name = N'etl', @level1type = N'TABLE', @level1name = N'Parties_Undo';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The run that changed the row.',
    @level0type = N'SCHEMA', @level0name = N'etl', @level1type = N'TABLE', @level1name = N'Parties_Undo', @level2type = N'COLUMN', @level2name = N'_UndoRunId';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'Orders the writes of that run. A key''s first counts.',
    @level0type = N'SCHEMA', @level0name = N'etl', @level1type = N'TABLE', @level1name = N'Parties_Undo', @level2type = N'COLUMN', @level2name = N'_UndoPass';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The group.',
    @level0type = N'SCHEMA', @level0name = N'etl', @level1type = N'TABLE', @level1name = N'Parties_Undo', @level2type = N'COLUMN', @level2name = N'PartiesGroupKey';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The member''s part of the group. A group''s weights add up to exactly 1.',
    @level0type = N'SCHEMA', @level0name = N'etl', @level1type = N'TABLE', @level1name = N'Parties_Undo', @level2type = N'COLUMN', @level2name = N'Weight';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The weights up to and including this member, for allocating without a remainder.',
    @level0type = N'SCHEMA', @level0name = N'etl', @level1type = N'TABLE', @level1name = N'Parties_Undo', @level2type = N'COLUMN', @level2name = N'CumulativeWeight';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'1 on exactly one member of a group.',
    @level0type = N'SCHEMA', @level0name = N'etl', @level1type = N'TABLE', @level1name = N'Parties_Undo', @level2type = N'COLUMN', @level2name = N'IsPrimary';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The group''s signature, on its primary member.',
    @level0type = N'SCHEMA', @level0name = N'etl', @level1type = N'TABLE', @level1name = N'Parties_Undo', @level2type = N'COLUMN', @level2name = N'_Value';
GO
