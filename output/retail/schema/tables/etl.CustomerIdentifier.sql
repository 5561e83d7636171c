CREATE TABLE [etl].[CustomerIdentifier] (
    [_Rule] tinyint NOT NULL,
    [_Value] nvarchar(400) NOT NULL,
    [_MemberKey] int NOT NULL,
    CONSTRAINT [PK_CustomerIdentifier] PRIMARY KEY CLUSTERED ([_Rule], [_Value], [_MemberKey])
);
GO

CREATE NONCLUSTERED INDEX [IX_CustomerIdentifier_Member]
    ON [etl].[CustomerIdentifier] ([_MemberKey]);
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The other identifiers of Customer, normalised, each with the key of its member''s first version.',
    @level0type = N'SCHEMA', @level0name = N'etl', @level1type = N'TABLE', @level1name = N'CustomerIdentifier';
GO
