CREATE TABLE [bridge].[Ownership] (
    [ParcelKey] int NOT NULL,
    [PartyKey] bigint NOT NULL,
    [Weight] decimal(13, 12) NOT NULL,
    [CumulativeWeight] decimal(13, 12) NOT NULL,
    [IsPrimary] bit NOT NULL,
    [ValidFrom] datetime2(7) NOT NULL,
    [ValidTo] datetime2(7) NOT NULL,
    [IsCurrent] bit NOT NULL,
    CONSTRAINT [PK_Ownership] PRIMARY KEY CLUSTERED ([ParcelKey], [ValidFrom], [PartyKey]),
    CONSTRAINT [FK_Ownership_ParcelKey] FOREIGN KEY ([ParcelKey]) REFERENCES [dim].[Parcel] ([ParcelKey]),
    CONSTRAINT [FK_Ownership_PartyKey] FOREIGN KEY ([PartyKey]) REFERENCES [dim].[Party] ([PartyKey])
);
GO

CREATE NONCLUSTERED INDEX [IX_Ownership_Member]
    ON [bridge].[Ownership] ([PartyKey]);
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'Who holds each parcel over time, weighted by interest: Share is in percent. Each change lists all of the parcel''s holders.',
    @level0type = N'SCHEMA', @level0name = N'bridge', @level1type = N'TABLE', @level1name = N'Ownership';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The member''s part of the group. A group''s weights add up to exactly 1.',
    @level0type = N'SCHEMA', @level0name = N'bridge', @level1type = N'TABLE', @level1name = N'Ownership', @level2type = N'COLUMN', @level2name = N'Weight';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The weights up to and including this member, for allocating without a remainder.',
    @level0type = N'SCHEMA', @level0name = N'bridge', @level1type = N'TABLE', @level1name = N'Ownership', @level2type = N'COLUMN', @level2name = N'CumulativeWeight';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'1 on exactly one member of a group.',
    @level0type = N'SCHEMA', @level0name = N'bridge', @level1type = N'TABLE', @level1name = N'Ownership', @level2type = N'COLUMN', @level2name = N'IsPrimary';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'When this version came into force, inclusive. The first starts at 0001-01-01.',
    @level0type = N'SCHEMA', @level0name = N'bridge', @level1type = N'TABLE', @level1name = N'Ownership', @level2type = N'COLUMN', @level2name = N'ValidFrom';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'When this version ended, exclusive. The last ends at 9999-12-31.',
    @level0type = N'SCHEMA', @level0name = N'bridge', @level1type = N'TABLE', @level1name = N'Ownership', @level2type = N'COLUMN', @level2name = N'ValidTo';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'1 on the last version.',
    @level0type = N'SCHEMA', @level0name = N'bridge', @level1type = N'TABLE', @level1name = N'Ownership', @level2type = N'COLUMN', @level2name = N'IsCurrent';
GO
