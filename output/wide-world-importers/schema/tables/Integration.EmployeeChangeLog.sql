CREATE TABLE [Integration].[EmployeeChangeLog] (
    [PersonID] int NOT NULL,
    [_ChangedAt] datetime2(7) NOT NULL,
    [Name] nvarchar(50) NULL,
    [PreferredName] nvarchar(50) NULL,
    [IsSalesperson] bit NULL,
    [Photo] varbinary(max) NULL,
    CONSTRAINT [PK_EmployeeChangeLog] PRIMARY KEY CLUSTERED ([PersonID], [_ChangedAt])
);
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'Every change of Employee that was received. A member''s rows are rebuilt from it.',
    @level0type = N'SCHEMA', @level0name = N'Integration', @level1type = N'TABLE', @level1name = N'EmployeeChangeLog';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'When the change took effect.',
    @level0type = N'SCHEMA', @level0name = N'Integration', @level1type = N'TABLE', @level1name = N'EmployeeChangeLog', @level2type = N'COLUMN', @level2name = N'_ChangedAt';
GO

EXEC sys.sp_addextendedproperty
    @name = N'MS_Description', @value = N'A new picture is no reason for a new version.',
    @level0type = N'SCHEMA', @level0name = N'Integration', @level1type = N'TABLE', @level1name = N'EmployeeChangeLog', @level2type = N'COLUMN', @level2name = N'Photo';
GO
