CREATE TABLE [etl].[Customer_UndoChangeLog] (
    [_UndoRunId] bigint NOT NULL,
    [_UndoPass] int NOT NULL,
    [_WasAbsent] bit NOT NULL,
    [CustomerId] nvarchar(20) NULL,
    [_ChangedAt] datetime2(7) NULL,
    [IsDeleted] bit NULL,
    [Name] nvarchar(100) NULL,
    [City] nvarchar(60) NULL,
    [Segment] nvarchar(20) NULL,
    [Email] nvarchar(120) NULL,
    [CardNumber] varchar(24) NULL,
    [Channel] nvarchar(20) NULL,
    [BirthYear] smallint NULL,
    [_StartsVersion] bit NULL
);
GO

CREATE CLUSTERED INDEX [IX_Customer_UndoChangeLog]
    ON [etl].[Customer_UndoChangeLog] ([_UndoRunId], [_UndoPass]);
GO

CREATE NONCLUSTERED INDEX [IX_Customer_UndoChangeLog_Kept]
    ON [etl].[Customer_UndoChangeLog] ([CustomerId], [_ChangedAt])
    WHERE [_WasAbsent] = 0;
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'Rows of etl.CustomerChangeLog as they were before recent runs, to undo those.',
    @level0type = N'SCHEMA', @level0name = N'etl', @level1type = N'TABLE', @level1name = N'Customer_UndoChangeLog';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The run that changed the row.',
    @level0type = N'SCHEMA', @level0name = N'etl', @level1type = N'TABLE', @level1name = N'Customer_UndoChangeLog', @level2type = N'COLUMN', @level2name = N'_UndoRunId';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'Orders the writes of that run. A key''s first counts.',
    @level0type = N'SCHEMA', @level0name = N'etl', @level1type = N'TABLE', @level1name = N'Customer_UndoChangeLog', @level2type = N'COLUMN', @level2name = N'_UndoPass';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'1 when there was no row with this key.',
    @level0type = N'SCHEMA', @level0name = N'etl', @level1type = N'TABLE', @level1name = N'Customer_UndoChangeLog', @level2type = N'COLUMN', @level2name = N'_WasAbsent';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'When the change took effect.',
    @level0type = N'SCHEMA', @level0name = N'etl', @level1type = N'TABLE', @level1name = N'Customer_UndoChangeLog', @level2type = N'COLUMN', @level2name = N'_ChangedAt';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'1 when the source has deleted it.',
    @level0type = N'SCHEMA', @level0name = N'etl', @level1type = N'TABLE', @level1name = N'Customer_UndoChangeLog', @level2type = N'COLUMN', @level2name = N'IsDeleted';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'Where the customer lives. A move starts a new version, so earlier sales keep the old city.',
    @level0type = N'SCHEMA', @level0name = N'etl', @level1type = N'TABLE', @level1name = N'Customer_UndoChangeLog', @level2type = N'COLUMN', @level2name = N'City';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'Marketing''s segment at the time. CurrentSegment has today''s.',
    @level0type = N'SCHEMA', @level0name = N'etl', @level1type = N'TABLE', @level1name = N'Customer_UndoChangeLog', @level2type = N'COLUMN', @level2name = N'Segment';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'As printed on the card, in groups of digits with a check digit at the end.',
    @level0type = N'SCHEMA', @level0name = N'etl', @level1type = N'TABLE', @level1name = N'Customer_UndoChangeLog', @level2type = N'COLUMN', @level2name = N'CardNumber';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'How the customer first came to us.',
    @level0type = N'SCHEMA', @level0name = N'etl', @level1type = N'TABLE', @level1name = N'Customer_UndoChangeLog', @level2type = N'COLUMN', @level2name = N'Channel';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'1 where a version starts even if no tracked value differs.',
    @level0type = N'SCHEMA', @level0name = N'etl', @level1type = N'TABLE', @level1name = N'Customer_UndoChangeLog', @level2type = N'COLUMN', @level2name = N'_StartsVersion';
GO
