// Decodes each frame with the generated types and prints what encoding them again gives.
// The test appends the table of methods and the call to `run`.

import Foundation

typealias JSON = OceanChat.JSON
typealias RoundTrips = (params: (JSON) throws -> JSON?, payload: (OceanChat.ResponseFrame) throws -> JSON)

struct Item: Decodable {
    let frame: JSON
    let method: String?
}

func roundTrips<Method: OceanChatMethod>(_: Method.Type) -> (String, RoundTrips) {
    let params = { (json: JSON) in try json.decode(as: Method.self).request(id: "1").params }
    return (Method.methodName, (params, { try JSON(encoding: Method.payload(of: $0)) }))
}

func content(of item: Item, methods: [String: RoundTrips]) throws -> JSON? {
    switch try item.frame.decode(as: OceanChat.Frame.self) {
    case .response(let response):
        do {
            return try methods[item.method!]!.payload(response)
        } catch let refusal as OceanChat.Refusal {
            return try JSON(encoding: refusal)
        }
    case .event(let frame):
        let event = try OceanChat.Event(frame)
        if case .unknownEvent(let name, _) = event { return .string("unknown \(name)") }
        let payload = Mirror(reflecting: event).children.first!.value as! any Encodable
        return try JSON(encoding: payload)
    case .unknown(let frame):
        let request = try frame.decode(as: OceanChat.RequestFrame.self)
        return try methods[request.method]!.params(request.params!)
    }
}

func run(_ table: [(String, RoundTrips)]) throws {
    let items = try JSONDecoder().decode([Item].self, from: FileHandle.standardInput.readDataToEndOfFile())
    let methods = Dictionary(uniqueKeysWithValues: table)
    let contents = items.map { item -> JSON? in
        do { return try content(of: item, methods: methods) } catch { return .string("\(error)") }
    }
    FileHandle.standardOutput.write(try JSONEncoder().encode(contents))
}
