CREATE TABLE [dim].[Customer] (
    [CustomerKey] int IDENTITY(1, 1) NOT NULL,
    [CustomerId] nvarchar(20) NULL,
    [Name] nvarchar(100) NOT NULL,
    [City] nvarchar(60) NULL,
    [Segment] nvarchar(20) NULL,
    [CurrentSegment] nvarchar(20) NULL,
    [Email] nvarchar(120) NULL,
    [CardNumber] varchar(24) NULL,
    [Channel] nvarchar(20) NULL,
    [BirthYear] smallint NULL,
    [ValidFrom] datetime2(7) NOT NULL,
    [ValidTo] datetime2(7) NOT NULL,
    [IsCurrent] bit NOT NULL,
    [IsDeleted] bit NOT NULL,
    [IsInferred] bit NOT NULL,
    [AuditKey] int NOT NULL,
    CONSTRAINT [PK_Customer] PRIMARY KEY CLUSTERED ([CustomerKey])
);
GO

CREATE UNIQUE NONCLUSTERED INDEX [UX_Customer_Version]
    ON [dim].[Customer] ([CustomerId], [ValidFrom])
    INCLUDE ([ValidTo], [IsInferred])
    WHERE [CustomerId] IS NOT NULL;
GO

CREATE UNIQUE NONCLUSTERED INDEX [UX_Customer_Current]
    ON [dim].[Customer] ([CustomerId], [IsCurrent])
    INCLUDE ([IsInferred])
    WHERE [IsCurrent] = 1 AND [CustomerId] IS NOT NULL;
GO

CREATE NONCLUSTERED INDEX [IX_Customer_OnlyInferred]
    ON [dim].[Customer] ([CustomerKey])
    WHERE [IsInferred] = 1;
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'People who have a loyalty card or a web account.',
    @level0type = N'SCHEMA', @level0name = N'dim', @level1type = N'TABLE', @level1name = N'Customer';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The surrogate key.',
    @level0type = N'SCHEMA', @level0name = N'dim', @level1type = N'TABLE', @level1name = N'Customer', @level2type = N'COLUMN', @level2name = N'CustomerKey';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'Where the customer lives. A move starts a new version, so earlier sales keep the old city.',
    @level0type = N'SCHEMA', @level0name = N'dim', @level1type = N'TABLE', @level1name = N'Customer', @level2type = N'COLUMN', @level2name = N'City';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'Marketing''s segment at the time. CurrentSegment has today''s.',
    @level0type = N'SCHEMA', @level0name = N'dim', @level1type = N'TABLE', @level1name = N'Customer', @level2type = N'COLUMN', @level2name = N'Segment';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The member''s latest Segment.',
    @level0type = N'SCHEMA', @level0name = N'dim', @level1type = N'TABLE', @level1name = N'Customer', @level2type = N'COLUMN', @level2name = N'CurrentSegment';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'As printed on the card, in groups of digits with a check digit at the end.',
    @level0type = N'SCHEMA', @level0name = N'dim', @level1type = N'TABLE', @level1name = N'Customer', @level2type = N'COLUMN', @level2name = N'CardNumber';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'How the customer first came to us.',
    @level0type = N'SCHEMA', @level0name = N'dim', @level1type = N'TABLE', @level1name = N'Customer', @level2type = N'COLUMN', @level2name = N'Channel';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'When this version came into force, inclusive. The first starts at 0001-01-01.',
    @level0type = N'SCHEMA', @level0name = N'dim', @level1type = N'TABLE', @level1name = N'Customer', @level2type = N'COLUMN', @level2name = N'ValidFrom';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'When this version ended, exclusive. The last ends at 9999-12-31.',
    @level0type = N'SCHEMA', @level0name = N'dim', @level1type = N'TABLE', @level1name = N'Customer', @level2type = N'COLUMN', @level2name = N'ValidTo';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'1 on the last version.',
    @level0type = N'SCHEMA', @level0name = N'dim', @level1type = N'TABLE', @level1name = N'Customer', @level2type = N'COLUMN', @level2name = N'IsCurrent';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'1 when the source has deleted it.',
    @level0type = N'SCHEMA', @level0name = N'dim', @level1type = N'TABLE', @level1name = N'Customer', @level2type = N'COLUMN', @level2name = N'IsDeleted';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'1 while the member is a placeholder that only a fact has named.',
    @level0type = N'SCHEMA', @level0name = N'dim', @level1type = N'TABLE', @level1name = N'Customer', @level2type = N'COLUMN', @level2name = N'IsInferred';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'The load that last wrote the row''s values.',
    @level0type = N'SCHEMA', @level0name = N'dim', @level1type = N'TABLE', @level1name = N'Customer', @level2type = N'COLUMN', @level2name = N'AuditKey';
GO
