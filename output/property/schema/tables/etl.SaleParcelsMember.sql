CREATE TABLE [etl].[SaleParcelsMember] (
    [DeedNumber] varchar(14) NOT NULL,
    [Member] varchar(16) NULL,
    [Share] decimal(22, 9) NULL,
    [_MemberKey] int NULL,
    [_GroupKey] int NULL,
    [_IsStale] bit NOT NULL
);
GO

CREATE CLUSTERED INDEX [IX_SaleParcelsMember_Grain]
    ON [etl].[SaleParcelsMember] ([DeedNumber]);
GO

CREATE NONCLUSTERED INDEX [IX_SaleParcelsMember_Member]
    ON [etl].[SaleParcelsMember] ([_MemberKey]);
GO

CREATE NONCLUSTERED INDEX [IX_SaleParcelsMember_Stale]
    ON [etl].[SaleParcelsMember] ([_IsStale], [DeedNumber])
    WHERE [_IsStale] = 1;
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The Parcels members of each Sale as they were staged, from which its group is worked out.',
    @level0type = N'SCHEMA', @level0name = N'etl', @level1type = N'TABLE', @level1name = N'SaleParcelsMember';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The member''s share, in any unit.',
    @level0type = N'SCHEMA', @level0name = N'etl', @level1type = N'TABLE', @level1name = N'SaleParcelsMember', @level2type = N'COLUMN', @level2name = N'Share';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The version that the member resolved to.',
    @level0type = N'SCHEMA', @level0name = N'etl', @level1type = N'TABLE', @level1name = N'SaleParcelsMember', @level2type = N'COLUMN', @level2name = N'_MemberKey';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The fact''s group.',
    @level0type = N'SCHEMA', @level0name = N'etl', @level1type = N'TABLE', @level1name = N'SaleParcelsMember', @level2type = N'COLUMN', @level2name = N'_GroupKey';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'1 only inside a load, until the members are weighed again.',
    @level0type = N'SCHEMA', @level0name = N'etl', @level1type = N'TABLE', @level1name = N'SaleParcelsMember', @level2type = N'COLUMN', @level2name = N'_IsStale';
GO
