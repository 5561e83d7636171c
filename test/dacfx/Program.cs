// Checks each warehouse in a folder with Microsoft's own parser and binder: every script must parse as SQL Server 2017,
// and schema/ must build with every name resolved, for that version and for Azure SQL Database. Nothing is run.
using Microsoft.SqlServer.Dac.Model;
using Microsoft.SqlServer.TransactSql.ScriptDom;

const string SampleTable = "CREATE TABLE dbo.Item (Name int NULL);";
const string SampleLoad = """
    CREATE PROCEDURE dbo.LoadItem AS
    CREATE TABLE #Row (Id int NULL);
    SELECT item.Name FROM #Row AS r JOIN dbo.Item AS item ON item.Name = r.Id;
    """;
const string SampleInner = "CREATE PROCEDURE dbo.ReadItem AS SELECT r.Id FROM #Row AS r;";
const string SampleQueue = "CREATE QUEUE dbo.Work;";

// A check that cannot fail proves nothing.
if (Build([("table", SampleTable), ("load", SampleLoad), ("inner", SampleInner)]).Any()
    || !Build([("table", SampleTable), ("load", SampleLoad), ("inner", SampleInner.Replace("r.Id", "r.Di"))]).Any()
    || !Build([("table", SampleTable), ("load", SampleLoad.Replace("SELECT item.Name", "SELECT item.Nmae"))]).Any()
    || !Build([("table", SampleTable), ("load", SampleLoad.Replace("r.Id", "r.Di"))]).Any()
    || Build([("queue", SampleQueue)]).Any()
    || !Build([("queue", SampleQueue)], SqlServerVersion.SqlAzure).Any()
    || !Parse("sample", "EXEC (N'EXEC sys.sp_executesql N''SELECT 1 ' + N'FORM x y'';');").Any())
{
    Console.Error.WriteLine("The check does not tell its good samples from its bad ones.");
    return 1;
}
Console.WriteLine("Self-test: misspelt columns, a syntax error inside EXEC and an object that Azure SQL lacks are caught.");

var warehouses = args.Length == 1 && Directory.Exists(args[0]) ? Directory.GetDirectories(args[0]) : [];
if (warehouses.Length == 0)
{
    Console.Error.WriteLine("Give one folder that holds generated warehouses.");
    return 2;
}

var failed = false;
foreach (var folder in warehouses.Order())
{
    var scripts = Read(folder);
    var schema = Read(Path.Combine(folder, "schema"));
    // The tables that a warehouse's extracts read.
    var source = Path.Combine("test", "dacfx", "sources", $"{Path.GetFileName(folder)}.sql");
    if (File.Exists(source)) schema.Add((source, File.ReadAllText(source)));
    var faults = scripts.SelectMany(script => Parse(script.Name, script.Text)).ToList();
    if (faults.Count == 0) faults.AddRange(Build(schema));
    if (faults.Count == 0) faults.AddRange(Build(schema, SqlServerVersion.SqlAzure).Select(fault => $"Azure SQL: {fault}"));
    faults.ForEach(Console.Error.WriteLine);
    Console.WriteLine($"{folder}: {scripts.Count} scripts parsed, {schema.Count} bound for both platforms, {faults.Count} faults.");
    failed |= faults.Count > 0;
}
return failed ? 1 : 0;

static List<(string Name, string Text)> Read(string folder) =>
    [.. Directory.GetFiles(folder, "*.sql", SearchOption.AllDirectories).Order().Select(file => (file, File.ReadAllText(file)))];

static IEnumerable<string> Parse(string name, string text)
{
    var script = new TSql140Parser(initialQuotedIdentifiers: true).Parse(new StringReader(text), out var errors);
    if (errors.Count > 0) return errors.Select(error => $"{name}:{error.Line}:{error.Column}: {error.Message}");
    var dynamicSql = new DynamicSql();
    script.Accept(dynamicSql);
    return dynamicSql.Pieces.SelectMany(piece => Parse($"{name}:{piece.Line} > EXEC", piece.Text));
}

static IEnumerable<string> Build(List<(string Name, string Text)> scripts, SqlServerVersion platform = SqlServerVersion.Sql140)
{
    using var model = new TSqlModel(platform, new TSqlModelOptions());
    // A procedure may use a temporary table of its caller's. Of the scripts that create one of that name, it is bound to one that calls it, or else to the one that is named most like it.
    var creators = scripts
        .SelectMany(script => ReadTemporary(script.Text).Tables.Select(table => (Table: table.SchemaObjectName.BaseIdentifier.Value, Script: script)))
        .ToLookup(each => each.Table, each => each.Script, StringComparer.OrdinalIgnoreCase);
    foreach (var (name, text) in scripts) model.AddOrUpdateObjects(WithPermanentTables(name, text, creators), name, new TSqlObjectOptions());
    // An unresolved name in a procedure is only a warning, so warnings count. The model does not hold the sys schema, or Babelfish's pg_catalog.
    return model.Validate()
        .Where(message => !message.Message.Contains("unresolved reference to object [sys]."))
        .Where(message => !message.Message.Contains("any of the following objects: [sys]."))
        .Where(message => !message.Message.Contains("[pg_catalog]::"))
        .Select(message => $"SQL{message.Number}: {message.Message}")
        .ToList();
}

static (TSqlFragment Script, List<CreateTableStatement> Tables) ReadTemporary(string text)
{
    var script = new TSql140Parser(initialQuotedIdentifiers: true).Parse(new StringReader(text), out _);
    var temporary = new TemporaryTables();
    script.Accept(temporary);
    return (script, temporary.Definitions);
}

// DacFx binds nothing in a statement that mentions a temporary table, and most statements of a load do.
// So each one is moved out of its procedure, to become a permanent table with a name of its own.
static string WithPermanentTables(string name, string text, ILookup<string, (string Name, string Text)> creators)
{
    var (script, definitions) = ReadTemporary(text);
    var words = script.ScriptTokenStream.Select(token => token.Text).ToArray();
    var names = definitions.Select(table => table.SchemaObjectName.BaseIdentifier.Value).ToHashSet(StringComparer.OrdinalIgnoreCase);
    var call = $"EXEC [{Path.GetFileNameWithoutExtension(name).Replace(".", "].[")}]";
    for (var place = 0; place < words.Length; place++)
    {
        var word = words[place]?.Trim('[', ']') ?? "";
        var creator = names.Contains(word) ? name : creators[word]
            .OrderBy(other => other.Text.Contains(call))
            .ThenBy(other => name.AsSpan().CommonPrefixLength(other.Name))
            .LastOrDefault().Name;
        if (creator != null) words[place] = $"[dbo].[{(uint)creator.GetHashCode():x}{word}]";
    }
    var tables = "";
    foreach (var table in definitions)
    {
        var range = words.AsSpan(table.FirstTokenIndex..(table.LastTokenIndex + 1));
        tables += string.Concat(range.ToArray()) + "\nGO\n";
        range.Fill("");
        range[0] = "PRINT 0;";
    }
    return tables + string.Concat(words);
}

class TemporaryTables : TSqlFragmentVisitor
{
    public List<CreateTableStatement> Definitions { get; } = [];

    public override void Visit(CreateTableStatement node)
    {
        if (node.SchemaObjectName.BaseIdentifier.Value.StartsWith('#')) Definitions.Add(node);
    }
}

/// <summary>Finds the text that a script runs through EXEC or sp_executesql, as far as it is made of literals.</summary>
class DynamicSql : TSqlFragmentVisitor
{
    readonly Dictionary<string, string?> variables = new(StringComparer.OrdinalIgnoreCase);

    public List<(int Line, string Text)> Pieces { get; } = [];

    public override void Visit(DeclareVariableElement node) => variables[node.VariableName.Value] = TextOf(node.Value);

    public override void Visit(SetVariableStatement node) => variables[node.Variable.Name] =
        node.AssignmentKind == AssignmentKind.Equals ? TextOf(node.Expression) : Join([node.Variable, node.Expression]);

    public override void Visit(ExecutableStringList node) => Add(node, Join(node.Strings));

    public override void Visit(ExecutableProcedureReference node)
    {
        var name = node.ProcedureReference.ProcedureReference?.Name.BaseIdentifier.Value;
        if ("sp_executesql".Equals(name, StringComparison.OrdinalIgnoreCase)) Add(node, TextOf(node.Parameters[0].ParameterValue));
    }

    void Add(TSqlFragment node, string? text)
    {
        if (text != null) Pieces.Add((node.StartLine, text));
    }

    string? Join(IEnumerable<ScalarExpression> parts) =>
        parts.Select(TextOf).ToList() is var texts && texts.Contains(null) ? null : string.Concat(texts);

    string? TextOf(ScalarExpression? expression) => expression switch
    {
        StringLiteral literal => literal.Value,
        VariableReference variable => variables.GetValueOrDefault(variable.Name),
        BinaryExpression sum => Join([sum.FirstExpression, sum.SecondExpression]),
        ParenthesisExpression inner => TextOf(inner.Expression),
        ConvertCall call => TextOf(call.Parameter),
        CastCall call => TextOf(call.Parameter),
        FunctionCall { FunctionName.Value: "NCHAR", Parameters: [IntegerLiteral code] } => ((char)int.Parse(code.Value)).ToString(),
        _ => null,
    };
}
