// A game that links only the core. It is compiled together with the binding, as Unity would.
using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using Fray;

static class CoreOnly
{
    static void Main(string[] arguments)
    {
        // A static linker needs every "__Internal" function to exist, whether it is called or not.
        var linked = typeof(World).Assembly.GetTypes()
            .SelectMany(type => type.GetMethods(BindingFlags.Static | BindingFlags.Public))
            .Where(method => method.GetCustomAttribute<DllImportAttribute>()?.Value == "__Internal")
            .ToList();
        foreach (MethodInfo function in linked)
        {
            Console.WriteLine($"links {function.Name}");
        }

        using (var content = Content.LoadCompiled(File.ReadAllBytes(arguments[0])))
        using (var world = new World(content))
        {
            Entity hero = world.Add(Spawn.Player("adventurer", "Ana"));
            world.Step();
            Console.WriteLine($"{world.NameOf(hero)} is in tick {world.Tick}");
        }
    }
}
