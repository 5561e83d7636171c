CREATE TABLE [etl].[SalesOrderReasonsMember] (
    [SalesOrderID] int NOT NULL,
    [Member] int NULL,
    [_MemberKey] int NULL,
    [_GroupKey] int NULL,
    [_IsStale] bit NOT NULL
);
GO

CREATE CLUSTERED INDEX [IX_SalesOrderReasonsMember_Grain]
    ON [etl].[SalesOrderReasonsMember] ([SalesOrderID]);
GO

CREATE NONCLUSTERED INDEX [IX_SalesOrderReasonsMember_Member]
    ON [etl].[SalesOrderReasonsMember] ([_MemberKey]);
GO

CREATE NONCLUSTERED INDEX [IX_SalesOrderReasonsMember_Stale]
    ON [etl].[SalesOrderReasonsMember] ([_IsStale], [SalesOrderID])
    WHERE [_IsStale] = 1;
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The Reasons members of each SalesOrder as they were staged, from which its group is worked out.',
    @level0type = N'SCHEMA', @level0name = N'etl', @level1type = N'TABLE', @level1name = N'SalesOrderReasonsMember';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The version that the member resolved to.',
    @level0type = N'SCHEMA', @level0name = N'etl', @level1type = N'TABLE', @level1name = N'SalesOrderReasonsMember', @level2type = N'COLUMN', @level2name = N'_MemberKey';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The fact''s group.',
    @level0type = N'SCHEMA', @level0name = N'etl', @level1type = N'TABLE', @level1name = N'SalesOrderReasonsMember', @level2type = N'COLUMN', @level2name = N'_GroupKey';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'1 only inside a load, until the members are weighed again.',
    @level0type = N'SCHEMA', @level0name = N'etl', @level1type = N'TABLE', @level1name = N'SalesOrderReasonsMember', @level2type = N'COLUMN', @level2name = N'_IsStale';
GO
