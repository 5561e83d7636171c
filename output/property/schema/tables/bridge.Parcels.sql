CREATE TABLE [bridge].[Parcels] (
    [ParcelsGroupKey] int NOT NULL,
    [ParcelKey] int NOT NULL,
    [Weight] decimal(13, 12) NOT NULL,
    [CumulativeWeight] decimal(13, 12) NOT NULL,
    [IsPrimary] bit NOT NULL,
    CONSTRAINT [PK_Parcels] PRIMARY KEY CLUSTERED ([ParcelsGroupKey], [ParcelKey]),
    CONSTRAINT [FK_Parcels_ParcelsGroupKey] FOREIGN KEY ([ParcelsGroupKey]) REFERENCES [bridge].[ParcelsGroup] ([ParcelsGroupKey]),
    CONSTRAINT [FK_Parcels_ParcelKey] FOREIGN KEY ([ParcelKey]) REFERENCES [dim].[Parcel] ([ParcelKey])
);
GO

CREATE NONCLUSTERED INDEX [IX_Parcels_Member]
    ON [bridge].[Parcels] ([ParcelKey]);
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The parcels of a sale, weighted by area: Share is in acres.',
    @level0type = N'SCHEMA', @level0name = N'bridge', @level1type = N'TABLE', @level1name = N'Parcels';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The group.',
    @level0type = N'SCHEMA', @level0name = N'bridge', @level1type = N'TABLE', @level1name = N'Parcels', @level2type = N'COLUMN', @level2name = N'ParcelsGroupKey';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The member''s part of the group. A group''s weights add up to exactly 1.',
    @level0type = N'SCHEMA', @level0name = N'bridge', @level1type = N'TABLE', @level1name = N'Parcels', @level2type = N'COLUMN', @level2name = N'Weight';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The weights up to and including this member, for allocating without a remainder.',
    @level0type = N'SCHEMA', @level0name = N'bridge', @level1type = N'TABLE', @level1name = N'Parcels', @level2type = N'COLUMN', @level2name = N'CumulativeWeight';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'1 on exactly one member of a group.',
    @level0type = N'SCHEMA', @level0name = N'bridge', @level1type = N'TABLE', @level1name = N'Parcels', @level2type = N'COLUMN', @level2name = N'IsPrimary';
GO
