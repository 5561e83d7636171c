CREATE TABLE [etl].[CustomerErasedSalt] (
    [_Salt] uniqueidentifier NOT NULL,
    CONSTRAINT [PK_CustomerErasedSalt] PRIMARY KEY CLUSTERED ([_Salt])
);
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'Keeps the hashes of erased identifiers of Customer from being looked up. Without it, they match nothing.',
    @level0type = N'SCHEMA', @level0name = N'etl', @level1type = N'TABLE', @level1name = N'CustomerErasedSalt';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'A random value, made at the first erasure.',
    @level0type = N'SCHEMA', @level0name = N'etl', @level1type = N'TABLE', @level1name = N'CustomerErasedSalt', @level2type = N'COLUMN', @level2name = N'_Salt';
GO
