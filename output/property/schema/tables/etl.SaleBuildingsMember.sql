CREATE TABLE [etl].[SaleBuildingsMember] (
    [DeedNumber] varchar(14) NOT NULL,
    [MemberParcelNumber] varchar(16) NULL,
    [MemberNumber] smallint NULL,
    [Share] decimal(22, 9) NULL,
    [Condition] nvarchar(10) NULL,
    [FloorArea] int NULL,
    [_MemberKey] int NULL,
    [_GroupKey] int NULL,
    [_IsStale] bit NOT NULL
);
GO

CREATE CLUSTERED INDEX [IX_SaleBuildingsMember_Grain]
    ON [etl].[SaleBuildingsMember] ([DeedNumber]);
GO

CREATE NONCLUSTERED INDEX [IX_SaleBuildingsMember_Member]
    ON [etl].[SaleBuildingsMember] ([_MemberKey]);
GO

CREATE NONCLUSTERED INDEX [IX_SaleBuildingsMember_Stale]
    ON [etl].[SaleBuildingsMember] ([_IsStale], [DeedNumber])
    WHERE [_IsStale] = 1;
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The Buildings members of each Sale as they were staged, from which its group is worked out.',
    @level0type = N'SCHEMA', @level0name = N'etl', @level1type = N'TABLE', @level1name = N'SaleBuildingsMember';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The member''s share, in any unit.',
    @level0type = N'SCHEMA', @level0name = N'etl', @level1type = N'TABLE', @level1name = N'SaleBuildingsMember', @level2type = N'COLUMN', @level2name = N'Share';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'As the inspector found it at the sale.',
    @level0type = N'SCHEMA', @level0name = N'etl', @level1type = N'TABLE', @level1name = N'SaleBuildingsMember', @level2type = N'COLUMN', @level2name = N'Condition';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'In square feet.',
    @level0type = N'SCHEMA', @level0name = N'etl', @level1type = N'TABLE', @level1name = N'SaleBuildingsMember', @level2type = N'COLUMN', @level2name = N'FloorArea';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The version that the member resolved to.',
    @level0type = N'SCHEMA', @level0name = N'etl', @level1type = N'TABLE', @level1name = N'SaleBuildingsMember', @level2type = N'COLUMN', @level2name = N'_MemberKey';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The fact''s group.',
    @level0type = N'SCHEMA', @level0name = N'etl', @level1type = N'TABLE', @level1name = N'SaleBuildingsMember', @level2type = N'COLUMN', @level2name = N'_GroupKey';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'1 only inside a load, until the members are weighed again.',
    @level0type = N'SCHEMA', @level0name = N'etl', @level1type = N'TABLE', @level1name = N'SaleBuildingsMember', @level2type = N'COLUMN', @level2name = N'_IsStale';
GO
