CREATE TABLE [etl].[SaleSellersMember] (
    [DeedNumber] varchar(14) NOT NULL,
    [Member] int NULL,
    [Sequence] int NULL,
    [_MemberAt] datetime2(7) NULL,
    [_MemberKey] bigint NULL,
    [_GroupKey] int NULL,
    [_IsStale] bit NOT NULL
);
GO

CREATE CLUSTERED INDEX [IX_SaleSellersMember_Grain]
    ON [etl].[SaleSellersMember] ([DeedNumber]);
GO

CREATE NONCLUSTERED INDEX [IX_SaleSellersMember_Member]
    ON [etl].[SaleSellersMember] ([_MemberKey], [_MemberAt]);
GO

CREATE NONCLUSTERED INDEX [IX_SaleSellersMember_Stale]
    ON [etl].[SaleSellersMember] ([_IsStale], [DeedNumber])
    WHERE [_IsStale] = 1;
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The Sellers members of each Sale as they were staged, from which its group is worked out.',
    @level0type = N'SCHEMA', @level0name = N'etl', @level1type = N'TABLE', @level1name = N'SaleSellersMember';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The lowest marks the primary member.',
    @level0type = N'SCHEMA', @level0name = N'etl', @level1type = N'TABLE', @level1name = N'SaleSellersMember', @level2type = N'COLUMN', @level2name = N'Sequence';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The time that picks the member''s version.',
    @level0type = N'SCHEMA', @level0name = N'etl', @level1type = N'TABLE', @level1name = N'SaleSellersMember', @level2type = N'COLUMN', @level2name = N'_MemberAt';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The version that the member resolved to.',
    @level0type = N'SCHEMA', @level0name = N'etl', @level1type = N'TABLE', @level1name = N'SaleSellersMember', @level2type = N'COLUMN', @level2name = N'_MemberKey';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The fact''s group.',
    @level0type = N'SCHEMA', @level0name = N'etl', @level1type = N'TABLE', @level1name = N'SaleSellersMember', @level2type = N'COLUMN', @level2name = N'_GroupKey';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'1 only inside a load, until the members are weighed again.',
    @level0type = N'SCHEMA', @level0name = N'etl', @level1type = N'TABLE', @level1name = N'SaleSellersMember', @level2type = N'COLUMN', @level2name = N'_IsStale';
GO
