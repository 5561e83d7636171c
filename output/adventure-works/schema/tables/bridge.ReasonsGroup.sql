CREATE TABLE [bridge].[ReasonsGroup] (
    [ReasonsGroupKey] int IDENTITY(1, 1) NOT NULL,
    [SignatureHash] binary(32) NOT NULL,
    [Signature] nvarchar(max) NOT NULL,
    CONSTRAINT [PK_ReasonsGroup] PRIMARY KEY CLUSTERED ([ReasonsGroupKey])
);
GO

CREATE NONCLUSTERED INDEX [IX_ReasonsGroup_Signature]
    ON [bridge].[ReasonsGroup] ([SignatureHash]);
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'One row for each group of Reasons.',
    @level0type = N'SCHEMA', @level0name = N'bridge', @level1type = N'TABLE', @level1name = N'ReasonsGroup';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The surrogate key.',
    @level0type = N'SCHEMA', @level0name = N'bridge', @level1type = N'TABLE', @level1name = N'ReasonsGroup', @level2type = N'COLUMN', @level2name = N'ReasonsGroupKey';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'SHA-256 of the signature, to find it by.',
    @level0type = N'SCHEMA', @level0name = N'bridge', @level1type = N'TABLE', @level1name = N'ReasonsGroup', @level2type = N'COLUMN', @level2name = N'SignatureHash';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The members, weights and attributes as one text. Equal groups have equal signatures.',
    @level0type = N'SCHEMA', @level0name = N'bridge', @level1type = N'TABLE', @level1name = N'ReasonsGroup', @level2type = N'COLUMN', @level2name = N'Signature';
GO
