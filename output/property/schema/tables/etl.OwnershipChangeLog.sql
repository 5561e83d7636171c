CREATE TABLE [etl].[OwnershipChangeLog] (
    [Owner] varchar(16) NOT NULL,
    [_ChangedAt] datetime2(7) NOT NULL,
    [Member] int NULL,
    [Share] decimal(22, 9) NULL,
    [_IsStale] bit NOT NULL
);
GO

CREATE CLUSTERED INDEX [IX_OwnershipChangeLog_Owner]
    ON [etl].[OwnershipChangeLog] ([Owner], [_ChangedAt]);
GO

CREATE NONCLUSTERED INDEX [IX_OwnershipChangeLog_Member]
    ON [etl].[OwnershipChangeLog] ([Member]);
GO

CREATE NONCLUSTERED INDEX [IX_OwnershipChangeLog_Stale]
    ON [etl].[OwnershipChangeLog] ([_IsStale], [Owner])
    WHERE [_IsStale] = 1;
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'Each owner''s members at each change, as they were staged. Ownership is rebuilt from it.',
    @level0type = N'SCHEMA', @level0name = N'etl', @level1type = N'TABLE', @level1name = N'OwnershipChangeLog';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'When the change took effect.',
    @level0type = N'SCHEMA', @level0name = N'etl', @level1type = N'TABLE', @level1name = N'OwnershipChangeLog', @level2type = N'COLUMN', @level2name = N'_ChangedAt';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The member''s share, in any unit.',
    @level0type = N'SCHEMA', @level0name = N'etl', @level1type = N'TABLE', @level1name = N'OwnershipChangeLog', @level2type = N'COLUMN', @level2name = N'Share';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'1 only inside a load, until the members are weighed again.',
    @level0type = N'SCHEMA', @level0name = N'etl', @level1type = N'TABLE', @level1name = N'OwnershipChangeLog', @level2type = N'COLUMN', @level2name = N'_IsStale';
GO
