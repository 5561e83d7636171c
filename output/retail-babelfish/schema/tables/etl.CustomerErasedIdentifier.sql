CREATE TABLE [etl].[CustomerErasedIdentifier] (
    [_Identifier] nvarchar(128) NOT NULL,
    [_Hash] binary(32) NOT NULL,
    [CustomerId] nvarchar(20) NULL,
    CONSTRAINT [PK_CustomerErasedIdentifier] PRIMARY KEY CLUSTERED ([_Identifier], [_Hash])
);
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'Recognises rows that name an erased Customer only by another identifier. The key is NULL where several shared a value.',
    @level0type = N'SCHEMA', @level0name = N'etl', @level1type = N'TABLE', @level1name = N'CustomerErasedIdentifier';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The identifier''s name.',
    @level0type = N'SCHEMA', @level0name = N'etl', @level1type = N'TABLE', @level1name = N'CustomerErasedIdentifier', @level2type = N'COLUMN', @level2name = N'_Identifier';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The salted hash of its value.',
    @level0type = N'SCHEMA', @level0name = N'etl', @level1type = N'TABLE', @level1name = N'CustomerErasedIdentifier', @level2type = N'COLUMN', @level2name = N'_Hash';
GO
