// Prints a C file that compiles only if the binding's structs, enumerations and functions are those
// of the headers. It reads the binding by reflection, so nothing there can be left out.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using Fray;

static class Layout
{
    const BindingFlags Fields = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

    static readonly Assembly Binding = typeof(World).Assembly;

    // Where the C name is not fray_ and the C# name in snake case.
    static readonly Dictionary<string, string> CNames = new Dictionary<string, string>
    {
        ["CreatureState"] = "fray_creature",
        ["PredictedInput"] = "fray_input",
        ["Region"] = "fray_rect",
        ["Region3D"] = "fray_rect_3d",
        ["TileType"] = "fray_tile",
        ["WorldEventType"] = "fray_event_type",
    };

    // Where the values' names do not begin with the type's own.
    static readonly Dictionary<string, string> Prefixes = new Dictionary<string, string>
    {
        ["ClientState"] = "FRAY_CLIENT_",
        ["CombatState"] = "FRAY_COMBAT_",
        ["CreatureFlags"] = "FRAY_",
        ["DamageType"] = "FRAY_DAMAGE_",
        ["EventFlags"] = "FRAY_EVENT_",
        ["OrderFlags"] = "FRAY_ORDER_",
        ["OrderType"] = "FRAY_ORDER_",
        ["QuestMark"] = "FRAY_MARK_",
        ["QuestStatus"] = "FRAY_QUEST_",
        ["TradeStep"] = "FRAY_TRADE_",
        ["Status"] = "FRAY_ERROR_",
        ["WishFlags"] = "FRAY_WISH_",
        ["WishType"] = "FRAY_WISH_",
        ["WorldEventType"] = "FRAY_EVENT_",
    };

    static readonly Dictionary<Type, string> Scalars = new Dictionary<Type, string>
    {
        [typeof(void)] = "void",
        [typeof(int)] = "int32_t",
        [typeof(ushort)] = "uint16_t",
        [typeof(uint)] = "uint32_t",
        [typeof(long)] = "int64_t",
        [typeof(ulong)] = "uint64_t",
        [typeof(float)] = "float",
        [typeof(double)] = "double",
        [typeof(UIntPtr)] = "size_t",
    };

    // These never reach C.
    static readonly string[] Managed = { "Attack", "InstanceRules", "WorldEvent" };

    // These stop short of the C struct's end.
    static readonly string[] Heads =
    {
        "NativeAction", "NativeDrops", "NativeQuestDef", "NativeTalk", "NativeTrade", "NativeTradeSide",
    };

    static void Main(string[] arguments)
    {
        string headers = string.Concat(Directory.GetFiles(arguments[0]).Select(File.ReadAllText));
        Console.WriteLine("#include <fray/client.h>\n#include <fray/content.h>\n#include <fray/fray.h>");
        Console.WriteLine("#define IS(value, type) _Generic(value, type: 1, default: 0)");
        Console.WriteLine("#define IS_POINTER(value) (sizeof(1 ? (value) : (void *)0) == sizeof(void *))");
        foreach (Type type in Binding.GetTypes().Where(type => type.IsValueType && !type.IsNested))
        {
            if (type.IsDefined(typeof(FlagsAttribute)))
            {
                CheckFlags(type, headers);
            }
            else if (type.IsEnum)
            {
                CheckEnum(type);
            }
            else if (!Managed.Contains(type.Name))
            {
                CheckStruct(type);
            }
        }
        foreach (MethodInfo function in Binding.GetType("Fray.Native").GetMethods())
        {
            if (function.Attributes.HasFlag(MethodAttributes.PinvokeImpl))
            {
                CheckFunction(function);
            }
        }
        Assert($"FRAY_MAX_CAPTURE_SIZE == {World.MaxCaptureSize}");
        Assert($"FRAY_MAX_DROPS == {Constant("NativeDrops", "MaxDrops")}");
        Assert($"FRAY_MAX_TRADE_OFFERS == {Constant("NativeTradeSide", "MaxOffers")}");
        Assert($"sizeof(fray_trade) <= {Constant("NativeTrade", "MaxSize")}");
        Assert($"sizeof(fray_talk) <= {Constant("NativeTalk", "MaxSize")}");
    }

    static void Assert(string claim) => Console.WriteLine($"_Static_assert({claim}, \"{claim}\");");

    static object Constant(string type, string name) =>
        Binding.GetType("Fray." + type).GetField(name).GetRawConstantValue();

    static string Snake(string name) =>
        Regex.Replace(name, "(?<=.)(3D|[A-Z])", "_$0").ToLowerInvariant();

    static string CName(Type type) => CNames.TryGetValue(type.Name, out string name)
        ? name
        : "fray_" + Snake(type.Name.Replace("Native", ""));

    static string ValueName(Type type, string name)
    {
        string prefix = Prefixes.TryGetValue(type.Name, out string given) ? given : CName(type) + "_";
        return name == "Ok" ? "FRAY_OK" : (prefix + Snake(name)).ToUpperInvariant();
    }

    static string[] CheckValues(Type type, IEnumerable<string> names)
    {
        foreach (string name in names)
        {
            Assert($"{ValueName(type, name)} == {Convert.ToInt64(Enum.Parse(type, name))}");
        }
        return names.Select(name => ValueName(type, name)).ToArray();
    }

    // A value that only C has draws a warning from the switch.
    static void CheckEnum(Type type)
    {
        string cases = string.Concat(CheckValues(type, Enum.GetNames(type)).Select(n => $"case {n}: "));
        Assert($"sizeof({CName(type)}) == {Marshal.SizeOf(Enum.GetUnderlyingType(type))}");
        Console.WriteLine($"void all_of_{type.Name}({CName(type)} e) {{ switch (e) {{ {cases}; }} }}");
    }

    // In C, flags are enumerations without a name.
    static void CheckFlags(Type type, string headers)
    {
        string[] names = CheckValues(type, Enum.GetNames(type).Where(name => name != "None"));
        string block = Regex.Match(headers, $@"enum {{\s*{names[0]} =[^}}]*").Value;
        Assert($"{Regex.Matches(block, "= 1 <<").Count} == {names.Length} /* {type.Name} */");
    }

    static void CheckStruct(Type type)
    {
        string name = CName(type);
        Assert($"sizeof({name}) {(Heads.Contains(type.Name) ? ">" : "==")} {Marshal.SizeOf(type)}");
        foreach (FieldInfo field in type.GetFields(Fields))
        {
            string member = MemberName(type, field);
            var buffer = field.GetCustomAttribute<FixedBufferAttribute>();
            Assert($"offsetof({name}, {member}) == {Marshal.OffsetOf(type, field.Name)}");
            Assert(HasType($"(({name} *)0)->{member}", buffer?.ElementType ?? field.FieldType));
        }
    }

    // An array is named by its first item.
    static string MemberName(Type type, FieldInfo field)
    {
        bool isArray = field.IsDefined(typeof(FixedBufferAttribute)) ||
            (Heads.Contains(type.Name) && Regex.IsMatch(field.Name, "^(Drops|Arguments|Choices|Offers)$"));
        return Regex.Replace(Snake(field.Name), @"(?<=^orders)\d", "[$0]") + (isArray ? "[0]" : "");
    }

    static string HasType(string value, Type type)
    {
        if (type == typeof(byte))
        {
            return $"IS({value}, bool) || IS({value}, uint8_t)";
        }
        return IsPointer(type) ? $"IS_POINTER({value})" : $"IS({value}, {CType(type)})";
    }

    static bool IsPointer(Type type) => type == typeof(IntPtr) || !type.IsValueType;

    // A type that is not blittable, such as bool or string, has no entry here and ends the test.
    static string CType(Type type)
    {
        if (type.IsDefined(typeof(FlagsAttribute)))
        {
            return "uint32_t";
        }
        return type.Assembly == Binding ? CName(type) : Scalars[type];
    }

    static string ParameterType(Type type)
    {
        Type target = type.GetElementType();
        if (type == typeof(byte))
        {
            return "bool";
        }
        if (target != null && target != typeof(byte) && target != typeof(IntPtr))
        {
            return CType(target) + " *";
        }
        return IsPointer(type) ? "void *" : CType(type);
    }

    // It calls the C function with the binding's types, where any conversion draws a warning.
    static void CheckFunction(MethodInfo function)
    {
        ParameterInfo[] given = function.GetParameters();
        string call = $"{function.Name}({string.Join(", ", given.Select(p => "a_" + p.Name))})";
        var declared = given.Select(p => $"{ParameterType(p.ParameterType)} a_{p.Name}");
        Console.WriteLine($"void call_{function.Name}({string.Join(", ", declared)}) {{ {call};");
        if (function.ReturnType != typeof(void))
        {
            Assert(HasType(call, function.ReturnType));
        }
        Console.WriteLine("}");
    }
}
