CREATE TABLE [bridge].[Parties] (
    [PartiesGroupKey] int NOT NULL,
    [PartyKey] bigint NOT NULL,
    [Weight] decimal(13, 12) NOT NULL,
    [CumulativeWeight] decimal(13, 12) NOT NULL,
    [IsPrimary] bit NOT NULL,
    CONSTRAINT [PK_Parties] PRIMARY KEY CLUSTERED ([PartiesGroupKey], [PartyKey]),
    CONSTRAINT [FK_Parties_PartiesGroupKey] FOREIGN KEY ([PartiesGroupKey]) REFERENCES [bridge].[PartiesGroup] ([PartiesGroupKey]),
    CONSTRAINT [FK_Parties_PartyKey] FOREIGN KEY ([PartyKey]) REFERENCES [dim].[Party] ([PartyKey])
);
GO

CREATE NONCLUSTERED INDEX [IX_Parties_Member]
    ON [bridge].[Parties] ([PartyKey]);
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The buyers or the sellers of a sale, in equal parts. The first one named on the deed is the primary one.',
    @level0type = N'SCHEMA', @level0name = N'bridge', @level1type = N'TABLE', @level1name = N'Parties';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The group.',
    @level0type = N'SCHEMA', @level0name = N'bridge', @level1type = N'TABLE', @level1name = N'Parties', @level2type = N'COLUMN', @level2name = N'PartiesGroupKey';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The member''s part of the group. A group''s weights add up to exactly 1.',
    @level0type = N'SCHEMA', @level0name = N'bridge', @level1type = N'TABLE', @level1name = N'Parties', @level2type = N'COLUMN', @level2name = N'Weight';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The weights up to and including this member, for allocating without a remainder.',
    @level0type = N'SCHEMA', @level0name = N'bridge', @level1type = N'TABLE', @level1name = N'Parties', @level2type = N'COLUMN', @level2name = N'CumulativeWeight';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'1 on exactly one member of a group.',
    @level0type = N'SCHEMA', @level0name = N'bridge', @level1type = N'TABLE', @level1name = N'Parties', @level2type = N'COLUMN', @level2name = N'IsPrimary';
GO
