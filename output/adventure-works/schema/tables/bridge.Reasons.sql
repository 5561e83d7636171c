CREATE TABLE [bridge].[Reasons] (
    [ReasonsGroupKey] int NOT NULL,
    [SalesReasonKey] int NOT NULL,
    [Weight] decimal(13, 12) NOT NULL,
    [CumulativeWeight] decimal(13, 12) NOT NULL,
    [IsPrimary] bit NOT NULL,
    CONSTRAINT [PK_Reasons] PRIMARY KEY CLUSTERED ([ReasonsGroupKey], [SalesReasonKey]),
    CONSTRAINT [FK_Reasons_ReasonsGroupKey] FOREIGN KEY ([ReasonsGroupKey]) REFERENCES [bridge].[ReasonsGroup] ([ReasonsGroupKey]),
    CONSTRAINT [FK_Reasons_SalesReasonKey] FOREIGN KEY ([SalesReasonKey]) REFERENCES [dim].[SalesReason] ([SalesReasonKey])
);
GO

CREATE NONCLUSTERED INDEX [IX_Reasons_Member]
    ON [bridge].[Reasons] ([SalesReasonKey]);
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The reasons given for an order, in equal parts.',
    @level0type = N'SCHEMA', @level0name = N'bridge', @level1type = N'TABLE', @level1name = N'Reasons';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The group.',
    @level0type = N'SCHEMA', @level0name = N'bridge', @level1type = N'TABLE', @level1name = N'Reasons', @level2type = N'COLUMN', @level2name = N'ReasonsGroupKey';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The member''s part of the group. A group''s weights add up to exactly 1.',
    @level0type = N'SCHEMA', @level0name = N'bridge', @level1type = N'TABLE', @level1name = N'Reasons', @level2type = N'COLUMN', @level2name = N'Weight';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The weights up to and including this member, for allocating without a remainder.',
    @level0type = N'SCHEMA', @level0name = N'bridge', @level1type = N'TABLE', @level1name = N'Reasons', @level2type = N'COLUMN', @level2name = N'CumulativeWeight';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'1 on exactly one member of a group.',
    @level0type = N'SCHEMA', @level0name = N'bridge', @level1type = N'TABLE', @level1name = N'Reasons', @level2type = N'COLUMN', @level2name = N'IsPrimary';
GO
