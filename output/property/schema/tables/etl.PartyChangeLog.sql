CREATE TABLE [etl].[PartyChangeLog] (
    [PartyId] int NOT NULL,
    [_ChangedAt] datetime2(7) NOT NULL,
    [Name] nvarchar(120) NULL,
    [MailingState] varchar(2) NULL,
    CONSTRAINT [PK_PartyChangeLog] PRIMARY KEY CLUSTERED ([PartyId], [_ChangedAt])
);
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'Every change of Party that was received. A member''s rows are rebuilt from it.',
    @level0type = N'SCHEMA', @level0name = N'etl', @level1type = N'TABLE', @level1name = N'PartyChangeLog';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'When the change took effect.',
    @level0type = N'SCHEMA', @level0name = N'etl', @level1type = N'TABLE', @level1name = N'PartyChangeLog', @level2type = N'COLUMN', @level2name = N'_ChangedAt';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'Where tax bills go. It tells local buyers from absentee ones at the time of a sale.',
    @level0type = N'SCHEMA', @level0name = N'etl', @level1type = N'TABLE', @level1name = N'PartyChangeLog', @level2type = N'COLUMN', @level2name = N'MailingState';
GO
