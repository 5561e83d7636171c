CREATE TABLE [bridge].[BuildingsGroup] (
    [BuildingsGroupKey] int IDENTITY(1, 1) NOT NULL,
    [SignatureHash] binary(32) NOT NULL,
    [Signature] nvarchar(max) NOT NULL,
    CONSTRAINT [PK_BuildingsGroup] PRIMARY KEY CLUSTERED ([BuildingsGroupKey])
);
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'One row for each group of Buildings.',
    @level0type = N'SCHEMA', @level0name = N'bridge', @level1type = N'TABLE', @level1name = N'BuildingsGroup';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The surrogate key.',
    @level0type = N'SCHEMA', @level0name = N'bridge', @level1type = N'TABLE', @level1name = N'BuildingsGroup', @level2type = N'COLUMN', @level2name = N'BuildingsGroupKey';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'SHA-256 of the signature, to find it by.',
    @level0type = N'SCHEMA', @level0name = N'bridge', @level1type = N'TABLE', @level1name = N'BuildingsGroup', @level2type = N'COLUMN', @level2name = N'SignatureHash';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The members, weights and attributes as one text. Equal groups have equal signatures.',
    @level0type = N'SCHEMA', @level0name = N'bridge', @level1type = N'TABLE', @level1name = N'BuildingsGroup', @level2type = N'COLUMN', @level2name = N'Signature';
GO
