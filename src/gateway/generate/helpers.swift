import Foundation

/// Holds every type, so that names such as `Thread` do not clash with Foundation's or an app's.
public enum OceanChat {}

/// The params of one method.
public protocol OceanChatMethod: Codable, Sendable {
    associatedtype Payload: Codable & Sendable
    static var methodName: String { get }
}

extension OceanChat {
    /// Any JSON value.
    public enum JSON: Codable, Hashable, Sendable {
        case null
        case bool(Bool)
        case integer(Int64)
        case number(Double)
        case string(String)
        case array([JSON])
        case object([String: JSON])

        public init(from decoder: Decoder) throws {
            let value = try decoder.singleValueContainer()
            if value.decodeNil() {
                self = .null
            } else if let bool = try? value.decode(Bool.self) {
                self = .bool(bool)
            } else if let integer = try? value.decode(Int64.self) {
                self = .integer(integer)
            } else if let number = try? value.decode(Double.self) {
                self = .number(number)
            } else if let string = try? value.decode(String.self) {
                self = .string(string)
            } else if let array = try? value.decode([JSON].self) {
                self = .array(array)
            } else {
                self = .object(try value.decode([String: JSON].self))
            }
        }

        public func encode(to encoder: Encoder) throws {
            var value = encoder.singleValueContainer()
            switch self {
            case .null: try value.encodeNil()
            case .bool(let bool): try value.encode(bool)
            case .integer(let integer): try value.encode(integer)
            case .number(let number): try value.encode(number)
            case .string(let string): try value.encode(string)
            case .array(let array): try value.encode(array)
            case .object(let object): try value.encode(object)
            }
        }

        public init(encoding value: some Encodable) throws {
            self = try JSONDecoder().decode(JSON.self, from: JSONEncoder().encode(value))
        }

        public func decode<Value: Decodable>(as type: Value.Type = Value.self) throws -> Value {
            try JSONDecoder().decode(type, from: JSONEncoder().encode(self))
        }
    }

    /// What the server sends.
    public enum Frame: Decodable, Sendable {
        case response(ResponseFrame)
        case event(EventFrame)
        /// A kind of frame from a later version.
        case unknown(JSON)

        private enum CodingKeys: CodingKey { case type }

        public init(from decoder: Decoder) throws {
            switch try decoder.container(keyedBy: CodingKeys.self).decode(String.self, forKey: .type) {
            case "res": self = .response(try ResponseFrame(from: decoder))
            case "event": self = .event(try EventFrame(from: decoder))
            default: self = .unknown(try JSON(from: decoder))
            }
        }
    }
}

extension OceanChatMethod {
    public func request(id: String) throws -> OceanChat.RequestFrame {
        OceanChat.RequestFrame(id: id, method: Self.methodName, params: try OceanChat.JSON(encoding: self))
    }

    /// Throws the server's error if the request failed.
    public static func payload(of response: OceanChat.ResponseFrame) throws -> Payload {
        if let error = response.error { throw error }
        return try (response.payload ?? .object([:])).decode()
    }
}

extension OceanChat.Refusal: Error {}
