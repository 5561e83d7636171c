CREATE TABLE [etl].[CustomerMerge] (
    [CustomerId] nvarchar(20) NOT NULL,
    [_MemberKey] int NOT NULL,
    [_LoadRunId] bigint NOT NULL,
    [_IsRenumbered] bit NULL,
    CONSTRAINT [PK_CustomerMerge] PRIMARY KEY CLUSTERED ([CustomerId])
);
GO

CREATE NONCLUSTERED INDEX [IX_CustomerMerge_Survivor]
    ON [etl].[CustomerMerge] ([_MemberKey]);
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The natural keys of Customer that have been merged into another member, or renumbered.',
    @level0type = N'SCHEMA', @level0name = N'etl', @level1type = N'TABLE', @level1name = N'CustomerMerge';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The key of the survivor''s first version.',
    @level0type = N'SCHEMA', @level0name = N'etl', @level1type = N'TABLE', @level1name = N'CustomerMerge', @level2type = N'COLUMN', @level2name = N'_MemberKey';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The run that merged it.',
    @level0type = N'SCHEMA', @level0name = N'etl', @level1type = N'TABLE', @level1name = N'CustomerMerge', @level2type = N'COLUMN', @level2name = N'_LoadRunId';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'1 if the survivor itself had this key.',
    @level0type = N'SCHEMA', @level0name = N'etl', @level1type = N'TABLE', @level1name = N'CustomerMerge', @level2type = N'COLUMN', @level2name = N'_IsRenumbered';
GO
